<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000301</doc-number><kind>A</kind><date>20170322</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>201619900301.6</doc-number><date>20160319</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2015-950301</doc-number><date>20150322</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H02K   1/27 (2006.01)</text></classification-ipcr><classification-ipcr><text>H02K   5/173 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>转子及电机</invention-title>
    <abstract><p num="1">电机1具备旋转轴2、转子3和定子4。永磁体32通过树脂固定在转子铁芯31的磁体插入孔33中。</p></abstract>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>架空电机株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
  <application-body lang="CN" country="CN">
    <description>
      <p num="0001">技术领域</p>
      <p num="0002">本发明涉及埋入有永磁体的转子以及具备该转子的电机。</p>
      <p num="0003">背景技术</p>
      <p num="0004">在使用永磁体的电机中，齿槽转矩成为振动和噪声的原因。如果为了减小齿槽转矩而扩大气隙，则输出转矩会降低。</p>
      <p num="0005">具体实施方式</p>
      <p num="0006">图1所示的电机1具有圆筒状的壳体5。定子4被压入壳体5的内周面。旋转轴2由一对轴承6支承为能够旋转。</p>
      <p num="0007">定子铁芯41具有向径向内侧突出的12个齿。在各齿上隔着绝缘件43卷绕有线圈42。线圈42经由汇流条44与逆变器连接。</p>
      <p num="0008">转子3隔着0.5mm的气隙与定子4对置。转子铁芯31由厚度为0.35mm的电磁钢板构成。在转子铁芯31的中心有嵌合孔34，旋转轴2被压入该嵌合孔34。</p>
      <p num="0009">8个磁体插入孔33沿周向等间隔地排列。永磁体32是钕磁体。通过外周面的槽，磁通密度的变化变得平缓，齿槽转矩减少40%。</p>
      <p num="0010">在旋转轴2的端部配置有检测转子3的旋转角的磁传感器7。驱动电路8基于磁传感器7的信号向线圈42供给电流。搭载有驱动电路8的基板通过螺钉固定于壳体5。</p>
      <p num="0011">附图标记说明</p>
      <p num="0012">1：电机；2：旋转轴；3：转子；4：定子；5：壳体；6：轴承；7：磁传感器；8：驱动电路；31：转子铁芯；32：永磁体；33：磁体插入孔；34：嵌合孔；41：定子铁芯；42：线圈。</p>
    </description>
    <claims>
      <claim num="1"><claim-text>1.一种转子，其具备：转子铁芯，其固定于旋转轴，具有多个磁体插入孔；以及永磁体，其插入所述磁体插入孔，在所述转子铁芯的外周面形成有槽。</claim-text></claim>
      <claim num="2"><claim-text>2.根据权利要求1所述的转子，其中，所述转子铁芯是将电磁钢板沿轴向层叠而形成的。</claim-text></claim>
      <claim num="3"><claim-text>3.一种电机，其具备：权利要求1或2所述的转子；具有定子铁芯和线圈的定子；以及支承所述旋转轴的轴承。</claim-text></claim>
    </claims>
  </application-body>
</cn-patent-document>
