<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000304" kind="A" datePublication="20230625">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000304</base:DocNumber><base:Kind>A</base:Kind><base:Date>20230625</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>202219900304.5</base:DocNumber><base:Date>20220622</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2021-950304</base:DocNumber><base:Date>20210625</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>H02K   7/116 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>F16H   1/28 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">带减速器的电机</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>架空电机株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">减速器90具备太阳齿轮91、行星齿轮92和内齿轮93。行星齿轮92经由滚动轴承支承于行星架94。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及将电机与减速器形成为一体的驱动装置。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">在减速器中，润滑油难以到达行星齿轮的轴承，容易产生磨损。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">太阳齿轮91与转子一体地旋转。3个行星齿轮92在太阳齿轮91的周围沿周向排列。内齿轮93被压入壳体96的内周面。</base:Paragraphs>
    <base:Paragraphs num="0007">行星架94将行星齿轮92的公转传递给输出轴95，减速比为7。输出轴95与壳体96之间的间隙被密封部件97封闭。</base:Paragraphs>
    <base:Paragraphs num="0008">润滑油在离心力的作用下从输出轴95向径向外侧流动，对滚动体和保持架进行润滑。之后，润滑油对定子的线圈和永磁体进行冷却。由此，减速器90的摩擦转矩得以降低。</base:Paragraphs>
    <base:Paragraphs num="0009">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0010">90：减速器；91：太阳齿轮；92：行星齿轮；93：内齿轮；94：行星架；95：输出轴；96：壳体；97：密封部件。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种减速器，其具备：固定于电机的旋转轴的太阳齿轮；与所述太阳齿轮啮合的多个行星齿轮；固定于壳体的内齿轮；支承所述行星齿轮的行星架；以及与所述行星架连结的输出轴。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.根据权利要求1所述的减速器，其中，在所述输出轴的内部形成有润滑油的流路。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
