<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000101</doc-number><kind>A</kind><date>20170326</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>201619900101.0</doc-number><date>20160323</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2015-950101</doc-number><date>20150326</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H01L  29/786 (2006.01)</text></classification-ipcr><classification-ipcr><text>H01L  21/336 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>薄膜晶体管及其制造方法</invention-title>
    <abstract><p num="1">薄膜晶体管10具备基板11、栅极电极12、栅极绝缘膜13以及氧化物半导体层14。氧化物半导体层14被抑制氢透过的保护膜17覆盖。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>架空半导体株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本发明涉及用于显示装置的薄膜晶体管及其制造方法。</p>
      <p num="0003">背景技术</p>
      <p num="0004">近年来，具有氧化物半导体层的薄膜晶体管被广泛用作显示装置的开关元件。然而，存在当氢侵入氧化物半导体层时阈值电压发生变动的问题。</p>
      <p num="0005">本发明的目的在于提供一种阈值电压的变动小的薄膜晶体管。</p>
      <p num="0006">具体实施方式</p>
      <p num="0007">图1是实施方式的薄膜晶体管10的剖视图。基板11是厚度为0.5mm的玻璃基板。在基板11上形成有由钼构成的栅极电极12。</p>
      <p num="0008">栅极绝缘膜13覆盖整个栅极电极12，是通过等离子体CVD法形成的氧化硅膜。</p>
      <p num="0009">氧化物半导体层14隔着栅极绝缘膜13与栅极电极12对置。氧化物半导体层14中的源极电极15与漏极电极16之间的部分成为沟道区域。沟道区域的长度例如为4μm。</p>
      <p num="0010">保护膜17设置在源极电极15、漏极电极16以及沟道区域之上。在保护膜17上层叠有由树脂构成的层间绝缘膜18。像素电极19经由贯穿层间绝缘膜18的接触孔20与漏极电极16连接。</p>
      <p num="0011">接下来，对制造方法进行说明。首先，通过溅射法在基板11上形成金属膜。通过干法蚀刻对该金属膜进行加工，得到栅极电极12。</p>
      <p num="0012">接着，形成氧化物半导体层14，并在350℃下进行1小时的热处理。通过该热处理，沟道区域的缺陷减少。之后，以光致抗蚀剂作为掩模，在层间绝缘膜18中形成接触孔20。</p>
      <p num="0013">驱动电路21与像素电极19配置在同一基板11上。即使在驱动电路21对栅极电极12施加20V的电压1000小时之后，阈值电压的变动也在0.3V以下。</p>
      <p num="0014">附图标记说明</p>
      <p num="0015">10：薄膜晶体管；11：基板；12：栅极电极；13：栅极绝缘膜；14：氧化物半导体层；15：源极电极；16：漏极电极；17：保护膜；18：层间绝缘膜；19：像素电极；20：接触孔；21：驱动电路。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种薄膜晶体管，其具备：基板；栅极电极，其设置在所述基板上；栅极绝缘膜，其覆盖所述栅极电极；氧化物半导体层，其设置在所述栅极绝缘膜上；源极电极和漏极电极，其与所述氧化物半导体层连接；以及保护膜，其覆盖所述氧化物半导体层。</claim-text></claim>
      <claim num="2"><claim-text>2.根据权利要求1所述的薄膜晶体管，其中，所述保护膜由氧化铝构成。</claim-text></claim>
      <claim num="3"><claim-text>3.根据权利要求1或2所述的薄膜晶体管，其中，所述栅极绝缘膜的膜厚为50nm以上且300nm以下。</claim-text></claim>
      <claim num="4"><claim-text>4.一种显示装置，其具备：权利要求1所述的薄膜晶体管；像素电极，其与所述漏极电极连接；以及驱动电路，其向所述栅极电极供给信号。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
