<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000103</doc-number><kind>A</kind><date>20210511</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>202019900103.6</doc-number><date>20200508</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2019-950103</doc-number><date>20190511</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H01L  23/12 (2006.01)</text></classification-ipcr><classification-ipcr><text>H05K   1/02 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>布线基板以及半导体装置</invention-title>
    <abstract><p num="1">布线基板30具备基底绝缘层31、布线图案32和覆盖绝缘层33。半导体芯片40经由焊料凸块41与电极焊盘34接合。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>株式会社假名实装</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本发明涉及搭载半导体芯片的布线基板。</p>
      <p num="0003">背景技术</p>
      <p num="0004">半导体芯片与布线基板的热膨胀系数不同，因此当温度变化时，焊料凸块有时会产生裂纹。</p>
      <p num="0005">具体实施方式</p>
      <p num="0006">基底绝缘层31由厚度为25μm的聚酰亚胺构成。布线图案32通过镀铜而形成在基底绝缘层31的上表面。在布线图案32的端部设置有电极焊盘34。</p>
      <p num="0007">覆盖绝缘层33覆盖除电极焊盘34以外的布线图案32。覆盖绝缘层33的开口部35使用光刻胶来形成。开口部35的直径比焊料凸块41的直径大10μm。</p>
      <p num="0008">半导体芯片40具有半导体基板和形成于其上的驱动电路。驱动电路包括多个开关元件，各开关元件的栅极电极被保护膜覆盖。</p>
      <p num="0009">密封树脂42填充于半导体芯片40与布线基板30之间的间隙。为了使密封树脂42固化，在150℃下进行热处理。在半导体芯片40的上表面粘接有散热板43。散热板43由热导率高的铜构成。</p>
      <p num="0010">半导体装置安装于印刷电路板50。在印刷电路板50上还安装有检测散热板43的温度的温度传感器51。连接器的端子插入印刷电路板50的通孔52中。</p>
      <p num="0011">在1000次温度循环试验之后，焊料凸块41中未发现裂纹。</p>
      <p num="0012">附图标记说明</p>
      <p num="0013">30：布线基板；31：基底绝缘层；32：布线图案；33：覆盖绝缘层；34：电极焊盘；40：半导体芯片；41：焊料凸块；42：密封树脂；43：散热板；50：印刷电路板。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种布线基板，其特征在于，具备：基底绝缘层；形成在所述基底绝缘层上的布线图案；以及包覆所述布线图案的覆盖绝缘层，所述覆盖绝缘层具有使电极焊盘露出的开口部。</claim-text></claim>
      <claim num="2"><claim-text>2.根据权利要求1所述的布线基板，其特征在于，所述覆盖绝缘层的热膨胀系数小于所述基底绝缘层的热膨胀系数。</claim-text></claim>
      <claim num="3"><claim-text>3.一种半导体装置，其特征在于，具备：权利要求1或2所述的布线基板；与所述电极焊盘接合的半导体芯片；以及覆盖所述半导体芯片的密封树脂。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
