<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000202" kind="A" datePublication="20200425">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000202</base:DocNumber><base:Kind>A</base:Kind><base:Date>20200425</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>201919900202.1</base:DocNumber><base:Date>20190422</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2018-950202</base:DocNumber><base:Date>20180425</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>H01M   4/38 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>H01M   4/62 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">负极活性物质、负极及锂离子二次电池</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>架空化学株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">负极活性物质60具有硅粒子61和覆盖硅粒子61的碳覆膜62。由于碳覆膜62抑制体积膨胀，因此循环特性提高。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及包含硅粒子的负极活性物质。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">硅的理论容量比石墨大，有利于提高能量密度。然而，由于伴随充放电的体积膨胀大，负极活性物质层容易从负极集流体剥离。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">硅粒子61的平均粒径优选为0.1μm至5μm。平均粒径通过激光衍射法测定。碳覆膜62的膜厚为10nm左右。</base:Paragraphs>
    <base:Paragraphs num="0007">碳覆膜62通过在含有甲烷的气氛中进行900℃的热处理而形成。碳覆膜62防止硅粒子61的氧化。同时，它还作为导电助剂发挥作用。如果比表面积过大，则非水电解液的分解加剧。</base:Paragraphs>
    <base:Paragraphs num="0008">使负极活性物质60和粘合剂分散于水中，得到浆料。将浆料涂布在由铜箔构成的负极集流体63上，形成负极活性物质层64。粘合剂使用聚丙烯酸。</base:Paragraphs>
    <base:Paragraphs num="0009">除非另有说明，以下所用的试剂均为市售品。</base:Paragraphs>
    <base:Paragraphs num="0010">将所得到的负极和正极夹着隔板65层叠，制作电极体。隔板65使用厚度为20μm的多孔膜。正极活性物质使用钴酸锂。</base:Paragraphs>
    <base:Paragraphs num="0011">如表1所示，300次循环后的容量保持率为88%。在没有碳覆膜62的比较例中，由于体积膨胀，内部电阻变为2倍。</base:Paragraphs>
    <base:Paragraphs num="0012">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0013">60：负极活性物质；61：硅粒子；62：碳覆膜；63：负极集流体；64：负极活性物质层；65：隔板。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种负极活性物质，其具有硅粒子和覆盖所述硅粒子的表面的碳覆膜，且比表面积为2m<sup>2</sup>/g以上8m<sup>2</sup>/g以下。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.一种负极，其具备：负极集流体；以及包含权利要求1所述的负极活性物质和粘合剂的负极活性物质层。</business:ClaimText></business:Claim>
    <business:Claim num="3"><business:ClaimText>3.一种锂离子二次电池，其具备权利要求2所述的负极、正极、隔板和非水电解液。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
