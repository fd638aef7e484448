<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000201</doc-number><kind>A</kind><date>20180324</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>201719900201.8</doc-number><date>20170321</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2016-950201</doc-number><date>20160324</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H01M  10/0525 (2006.01)</text></classification-ipcr><classification-ipcr><text>H01M   4/13 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>锂离子二次电池</invention-title>
    <abstract><p num="1">锂离子二次电池1具备正极2、负极3、隔板4和非水电解液。正极活性物质层22包含粒径不同的2种正极活性物质。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>见本电池株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本发明涉及搭载于电动汽车的锂离子二次电池。</p>
      <p num="0003">背景技术</p>
      <p num="0004">为了延长电动汽车的续航距离，需要能量密度高的电池。但是，如果高密度地填充正极活性物质，则非水电解液难以渗透，内阻上升。</p>
      <p num="0005">本发明的课题在于兼顾能量密度和循环特性。</p>
      <p num="0006">具体实施方式</p>
      <p num="0007">电极体5是将正极2和负极3隔着隔板4卷绕而成的。电极体5与非水电解液一起收纳在电池壳体6中。在电池壳体6的盖上安装有正极端子7和负极端子8。</p>
      <p num="0008">正极集电体21是厚度为15μm的铝箔。正极活性物质层22形成在正极集电体21的两面。作为导电助剂，可以使用炭黑。作为粘结剂，优选聚偏氟乙烯。</p>
      <p num="0009">负极集电体31为铜箔，负极活性物质层32包含石墨作为负极活性物质。</p>
      <p num="0010">隔板4是聚乙烯制的多孔膜。当电池的温度超过130℃时，隔板4的细孔闭合，电流被切断。</p>
      <p num="0011">将正极活性物质、导电助剂和粘结剂以94:3:3的质量比混合，制备浆料。将该浆料涂布于正极集电体21，干燥后进行压延。</p>
      <p num="0012">在25℃下反复进行500次充放电，测定容量保持率。实施例1的容量保持率为92%，循环特性优于比较例1。在平均粒径小于3μm的情况下，非水电解液的氧化加剧，内阻增加。</p>
      <p num="0013">附图标记说明</p>
      <p num="0014">1：锂离子二次电池；2：正极；3：负极；4：隔板；5：电极体；6：电池壳体；7：正极端子；8：负极端子；21：正极集电体；22：正极活性物质层；31：负极集电体；32：负极活性物质层。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种锂离子二次电池，其具备：具有正极集电体和正极活性物质层的正极；具有负极集电体和负极活性物质层的负极；配置在所述正极与所述负极之间的隔板；以及非水电解液。</claim-text></claim>
      <claim num="2"><claim-text>2.根据权利要求1所述的锂离子二次电池，其中，所述正极活性物质层包含正极活性物质、导电助剂和粘结剂。</claim-text></claim>
      <claim num="3"><claim-text>3.根据权利要求2所述的锂离子二次电池，其中，所述正极活性物质的平均粒径为3μm以上且15μm以下。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
