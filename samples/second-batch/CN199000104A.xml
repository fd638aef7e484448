<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000104</doc-number><kind>A</kind><date>20230612</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>202219900104.X</doc-number><date>20220609</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2021-950104</doc-number><date>20210612</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H01L  27/146 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>摄像元件</invention-title>
    <abstract><p num="1">摄像元件400具备形成于半导体衬底410的光电二极管411、滤色器420和微透镜430。遮光膜440设置在相邻的像素之间。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>见本电子工业株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本公开涉及背面照射型的摄像元件。</p>
      <p num="0003">背景技术</p>
      <p num="0004">当像素变得微细时，倾斜入射的光进入相邻的光电二极管，产生混色。</p>
      <p num="0005">具体实施方式</p>
      <p num="0006">光电二极管411通过磷的离子注入而形成。传输晶体管的栅电极412隔着栅极绝缘膜设置在半导体衬底410的表面。栅电极412被层间绝缘膜413覆盖。</p>
      <p num="0007">在对衬底的背面进行研磨之后，通过干法蚀刻形成深度为3μm的沟槽。在沟槽的内壁形成氧化硅膜，进而埋入由钨构成的遮光膜440。</p>
      <p num="0008">由微透镜430会聚的光穿过滤色器420而到达光电二极管411。通过遮光膜440，混色减少到以往的三分之一。驱动电路也可以形成于另一半导体芯片。</p>
      <p num="0009">附图标记说明</p>
      <p num="0010">400：摄像元件；410：半导体衬底；411：光电二极管；412：栅电极；420：滤色器；430：微透镜；440：遮光膜。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种摄像元件，具备：形成有多个光电二极管的半导体衬底；将所述光电二极管相互分离的沟槽；埋入所述沟槽的遮光膜；以及所述半导体衬底上的滤色器。</claim-text></claim>
      <claim num="2"><claim-text>2.如权利要求1所述的摄像元件，其中，在所述滤色器上配置有微透镜。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
