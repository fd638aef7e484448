<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000102</doc-number><kind>A</kind><date>20190410</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>201889900102.2</doc-number><date>20180407</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2017-950102</doc-number><date>20170410</date></priority-claim>
    </priority-claims>
    <pct-or-regional-filing-data>
      <document-id><country>JP</country><doc-number>PCT/JP2018/990102</doc-number><date>20180407</date></document-id>
    </pct-or-regional-filing-data>
    <classifications-ipcr><classification-ipcr><text>H01L  29/78 (2006.01)</text></classification-ipcr><classification-ipcr><text>H01L  29/06 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>半导体装置及电力转换装置</invention-title>
    <abstract><p num="1">半导体装置100具有形成于半导体衬底110的沟槽120和沟槽120内部的栅电极122。在沟槽120的底部，栅极绝缘膜121比侧壁处厚。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>见本电子工业株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本公开涉及具有沟槽的半导体装置以及使用该半导体装置的电力转换装置。</p>
      <p num="0003">背景技术</p>
      <p num="0004">使用碳化硅的半导体装置由于导通电阻低，因此适合用作逆变器的开关元件。另一方面，电场集中于沟槽的底部，栅极绝缘膜容易发生绝缘击穿。</p>
      <p num="0005">因此，本公开在不增加导通电阻的情况下防止绝缘击穿。</p>
      <p num="0006">具体实施方式</p>
      <p num="0007">如图2所示，半导体衬底110包括n型的漂移层111、p型的体区112和n型的源极区113。漂移层111通过外延生长而形成在衬底上。漂移层111的杂质浓度低于源极区113的杂质浓度。</p>
      <p num="0008">沟槽120贯穿源极区113和体区112而到达漂移层111。沟槽120的深度为1.2μm，其宽度为0.8μm。</p>
      <p num="0009">栅电极122通过层间绝缘膜130与源电极140绝缘。源电极140通过接触孔131与源极区113接触。在半导体衬底110的背面设置有漏电极150。</p>
      <p num="0010">当对栅电极122施加超过阈值电压的电压时，在体区112中形成沟道区域。于是，电流从漏电极150流向源电极140。</p>
      <p num="0011">体区112通过铝的离子注入而形成。在离子注入之后，通过1700℃的热处理使杂质活化。接着，通过以氧化硅膜为掩模的干法蚀刻来形成沟槽120。</p>
      <p num="0012">以上所述仅为本公开的优选实施例，并不用于限制本公开。</p>
      <p num="0013">体区112的杂质浓度越高，阈值电压越高。驱动器电路160根据温度传感器161的输出来调整栅电极122的电压。由此，能够将电力转换装置的损耗降低15%。</p>
      <p num="0014">附图标记说明</p>
      <p num="0015">100：半导体装置；110：半导体衬底；111：漂移层；112：体区；113：源极区；120：沟槽；121：栅极绝缘膜；122：栅电极；130：层间绝缘膜；140：源电极；150：漏电极；160：驱动器电路。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种半导体装置，具备：具有漂移层的半导体衬底；形成于所述半导体衬底的表面的沟槽；覆盖所述沟槽的内壁的栅极绝缘膜；以及埋入所述沟槽的栅电极，所述栅极绝缘膜在所述沟槽的底部最厚。</claim-text></claim>
      <claim num="2"><claim-text>2.如权利要求1所述的半导体装置，其中，所述半导体衬底由碳化硅构成。</claim-text></claim>
      <claim num="3"><claim-text>3.一种电力转换装置，具备：包含权利要求1所述的半导体装置作为开关元件的逆变器；以及驱动所述逆变器的驱动器电路。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
