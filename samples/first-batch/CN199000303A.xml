<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000303" kind="A" datePublication="20210524">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000303</base:DocNumber><base:Kind>A</base:Kind><base:Date>20210524</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>202019900303.1</base:DocNumber><base:Date>20200521</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2019-950303</base:DocNumber><base:Date>20190524</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>F04D  13/06 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>H02K   5/20 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">电动泵</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>假名汽车株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">电动泵300具备电机310、叶轮320和壳体330。从排出口332流出的冷却水的一部分对驱动电路340进行冷却。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及使车辆的冷却水循环的电动泵。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">若使电动泵小型化，则线圈的热量容易传递到驱动电路，其结果是开关元件的寿命有可能缩短。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">电机310包括具有永磁体的转子311和包围转子311的定子312。定子铁芯是电磁钢板的层叠体，与线圈一起被树脂覆盖。旋转轴313由2个轴承314支承。轴承314既可以是滚动轴承，也可以是滑动轴承。</base:Paragraphs>
    <base:Paragraphs num="0007">当叶轮320旋转时，冷却水从吸入口331沿轴向被吸入。冷却水被送往径向外侧，并从排出口332排出。密封部件333防止冷却水向定子312侧泄漏。</base:Paragraphs>
    <base:Paragraphs num="0008">控制阀350具有阀芯351、阀座352以及将阀芯351按压于阀座352的弹簧。当阀芯351离开阀座352时，冷却水沿着散热板341流动。气液分离器360去除混入冷却水中的空气。气液分离器360配置在吸入口331的上游。</base:Paragraphs>
    <base:Paragraphs num="0009">驱动电路340包括安装在基板上的逆变器和温度传感器。控制装置在温度传感器的检测值超过100℃时打开控制阀350。另外，控制装置不使用磁传感器而推定转子311的旋转角。</base:Paragraphs>
    <base:Paragraphs num="0010">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0011">300：电动泵；310：电机；311：转子；312：定子；313：旋转轴；314：轴承；320：叶轮；330：壳体；331：吸入口；332：排出口；350：控制阀；351：阀芯；352：阀座；360：气液分离器。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种电动泵，具备：具有转子和定子的电机；固定于所述电机的旋转轴的叶轮；具有吸入口和排出口的壳体；以及对所述定子的线圈通电的驱动电路。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.根据权利要求1所述的电动泵，其中，在从所述排出口分支的流路中设置有控制阀。</business:ClaimText></business:Claim>
    <business:Claim num="3"><business:ClaimText>3.根据权利要求1所述的电动泵，其中，在所述旋转轴与所述壳体之间配置有密封部件。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
