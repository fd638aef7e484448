<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000302</doc-number><kind>A</kind><date>20190423</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>201889900302.8</doc-number><date>20180420</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2017-950302</doc-number><date>20170423</date></priority-claim>
    </priority-claims>
    <pct-or-regional-filing-data>
      <document-id><country>JP</country><doc-number>PCT/JP2018/990302</doc-number><date>20180420</date></document-id>
    </pct-or-regional-filing-data>
    <classifications-ipcr><classification-ipcr><text>F16C  33/78 (2006.01)</text></classification-ipcr><classification-ipcr><text>F16C  19/06 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>滚动轴承</invention-title>
    <abstract><p num="1">滚动轴承70具备内圈71、外圈72、多个滚动体73、保持架74和密封部件75。在密封部件75的唇部76设置有微小的突起。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>见本精工株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本发明涉及支承马达的旋转轴的滚动轴承。</p>
      <p num="0003">背景技术</p>
      <p num="0004">电动汽车的马达高速旋转，因此要求轴承的摩擦转矩小。若将密封部件强力地按压于内圈，则润滑油的泄漏减少，但摩擦转矩增大。</p>
      <p num="0005">具体实施方式</p>
      <p num="0006">内圈71嵌合于旋转轴80的外周面。外圈72固定于外壳81的嵌合孔。内圈71和外圈72分别具有滚道面，滚动体73在这些滚道面上滚动。</p>
      <p num="0007">保持架74将9个滚动体73沿周向等间隔地保持。滚道面在热处理之后被实施磨削加工。为了防止由逆变器引起的电蚀，滚动体73也可以由陶瓷制成。</p>
      <p num="0008">密封部件75安装在外圈72的内周面的槽中。唇部76向径向内侧延伸并与内圈71接触。唇部76的挠曲量设定在0.1mm至0.3mm的范围内。</p>
      <p num="0009">当旋转轴80旋转时，润滑油被引入突起之间而形成油膜。通过该油膜，唇部76的磨损得到抑制。每分钟15000转时的摩擦转矩为以往的轴承的一半。</p>
      <p num="0010">本领域技术人员可以在不脱离上述构思的前提下作出各种变形。</p>
      <p num="0011">弹簧82沿轴向推压外圈72而对滚动轴承70施加预压。预压越大，转子的振动越小。</p>
      <p num="0012">附图标记说明</p>
      <p num="0013">70：滚动轴承；71：内圈；72：外圈；73：滚动体；74：保持架；75：密封部件；76：唇部；80：旋转轴；81：外壳。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种滚动轴承，具备：内圈；外圈；配置在所述内圈与所述外圈之间的多个滚动体；保持所述滚动体的保持架；以及固定于所述外圈的密封部件，所述密封部件具有与所述内圈接触的唇部。</claim-text></claim>
      <claim num="2"><claim-text>2.如权利要求1所述的滚动轴承，其中，所述保持架由含有玻璃纤维的树脂构成。</claim-text></claim>
      <claim num="3"><claim-text>3.一种马达，其旋转轴由权利要求1所述的滚动轴承支承。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
