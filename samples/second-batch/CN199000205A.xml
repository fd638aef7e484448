<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000205" kind="A" datePublication="20250211">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000205</base:DocNumber><base:Kind>A</base:Kind><base:Date>20250211</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>202419900205.6</base:DocNumber><base:Date>20240208</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2023-950205</base:DocNumber><base:Date>20230211</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>H01M  10/0585 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>H01M  50/46 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">层叠型的电池单元</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>见本电池株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">电极体600具有呈之字形折叠的隔膜610以及夹在其间的正极620和负极630。在隔膜610的弯折部611形成有通孔612。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及使用带状的隔膜的电池单元。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">隔膜的弯折部会堵塞电极体的侧面，因此非水电解液的注入耗费时间。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">隔膜610的宽度比负极630的宽度大4mm。在隔膜610的两面设置有耐热层和粘接层613。粘接层613包含聚偏氟乙烯。</base:Paragraphs>
    <base:Paragraphs num="0007">正极集流体从隔膜610的端部突出，通过激光焊接与正极端子接合。负极集流体也同样与负极端子接合。在80℃下对电极体600加压时，隔膜610与负极活性物质层紧密贴合。</base:Paragraphs>
    <base:Paragraphs num="0008">非水电解液从通孔612向隔膜610的内侧渗透。充放电中产生的气体通过通孔612流向电池壳体640的安全阀。由于隔膜610不产生褶皱，因此循环特性也良好。</base:Paragraphs>
    <base:Paragraphs num="0009">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0010">600：电极体；610：隔膜；611：弯折部；612：通孔；613：粘接层；620：正极；630：负极；640：电池壳体。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种电池单元，其具备：具有多个弯折部的带状的隔膜；以及隔着所述隔膜交替层叠的正极和负极，在所述弯折部形成有通孔。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.根据权利要求1所述的电池单元，其中，所述隔膜通过粘接层与正极活性物质层粘接。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
