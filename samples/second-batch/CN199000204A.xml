<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000204" kind="A" datePublication="20240610">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000204</base:DocNumber><base:Kind>A</base:Kind><base:Date>20240610</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>202319900204.7</base:DocNumber><base:Date>20230607</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2022-950204</base:DocNumber><base:Date>20220610</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>H01M  50/451 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>H01M  10/0525 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">隔膜及锂离子二次电池</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>架空化学株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">隔膜500具备多孔膜510和包含无机粒子521的耐热层520。隔膜500在150℃下的热收缩率为5%以下。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及具有耐热层的隔膜。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">隔膜是防止正极与负极短路的部件。为了提高能量密度，隔膜逐年变薄。薄的隔膜在高温下容易收缩，有可能导致短路。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">多孔膜510的厚度为9μm，孔隙率为45%。作为无机粒子521，优选氧化铝。耐热层520设置在隔膜500的面向正极的一侧。由此，隔膜500的氧化也得到抑制。</base:Paragraphs>
    <base:Paragraphs num="0007">将包含无机粒子521和粘结剂的浆料涂布于多孔膜510。用卷取辊530卷取干燥后的隔膜500。卷取辊530的张力设为10N。</base:Paragraphs>
    <base:Paragraphs num="0008">将隔膜500在150℃下加热1小时，求出热收缩率。没有耐热层520的隔膜的热收缩率为35%。实施例的隔膜500良好地保持非水电解液，容量保持率为94%。</base:Paragraphs>
    <base:Paragraphs num="0009">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0010">500：隔膜；510：多孔膜；520：耐热层；521：无机粒子；530：卷取辊。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种隔膜，其具备：由聚乙烯构成的多孔膜；以及形成于所述多孔膜的至少一个面且包含无机粒子和粘结剂的耐热层。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.根据权利要求1所述的隔膜，其中，所述无机粒子的平均粒径为0.2μm以上且1μm以下。</business:ClaimText></business:Claim>
    <business:Claim num="3"><business:ClaimText>3.根据权利要求1或2所述的隔膜，其孔隙率为40%以上。</business:ClaimText></business:Claim>
    <business:Claim num="4"><business:ClaimText>4.一种锂离子二次电池，其具备正极、负极和权利要求1所述的隔膜。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
