<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<business:PatentDocumentAndRelated xmlns:base="http://www.sipo.gov.cn/XMLSchema/base" xmlns:business="http://www.sipo.gov.cn/XMLSchema/business" lang="zh" country="CN" docNumber="199000203" kind="A" datePublication="20220526">
  <business:BibliographicData>
    <business:PublicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>199000203</base:DocNumber><base:Kind>A</base:Kind><base:Date>20220526</base:Date></base:DocumentID>
    </business:PublicationReference>
    <business:ApplicationReference dataFormat="original" sequence="1">
      <base:DocumentID><base:WIPOST3Code>CN</base:WIPOST3Code><base:DocNumber>202119900203.3</base:DocNumber><base:Date>20210523</base:Date></base:DocumentID>
    </business:ApplicationReference>
    <business:PriorityDetails>
      <business:Priority dataFormat="original" sequence="1"><base:WIPOST3Code>JP</base:WIPOST3Code><base:DocNumber>2020-950203</base:DocNumber><base:Date>20200526</base:Date></business:Priority>
    </business:PriorityDetails>
    <business:ClassificationIPCRDetails>
      <business:ClassificationIPCR><base:Text>H01M  10/613 (2006.01)</base:Text></business:ClassificationIPCR>
      <business:ClassificationIPCR><base:Text>H01M  50/204 (2006.01)</base:Text></business:ClassificationIPCR>
    </business:ClassificationIPCRDetails>
    <business:InventionTitle lang="zh">电池模块</business:InventionTitle>
    <business:Parties><business:ApplicantDetails>
      <business:Applicant sequence="1" dataFormat="original"><base:AddressBook><base:Name>假名汽车株式会社</base:Name></base:AddressBook></business:Applicant>
    </business:ApplicantDetails></business:Parties>
  </business:BibliographicData>
  <business:Abstract lang="zh">
    <base:Paragraphs num="0001">电池模块200具备多个电池单元210、冷却板220和温度传感器230。控制装置240基于温度传感器230的检测值来改变冷却水的流量。</base:Paragraphs>
  </business:Abstract>
  <business:Description lang="zh">
    <base:Paragraphs num="0001">技术领域</base:Paragraphs>
    <base:Paragraphs num="0002">本发明涉及电动汽车用的电池模块的冷却结构。</base:Paragraphs>
    <base:Paragraphs num="0003">背景技术</base:Paragraphs>
    <base:Paragraphs num="0004">锂离子二次电池在充放电时因内阻而发热。如果电池单元之间的温差大，则仅一部分电池单元的容量保持率下降。</base:Paragraphs>
    <base:Paragraphs num="0005">具体实施方式</base:Paragraphs>
    <base:Paragraphs num="0006">各电池单元210具有方形的电池壳体211和收纳于电池壳体211的电极体。电极体包括正极、负极和隔板。在电池壳体211的上表面设置有安全阀212。安全阀212在内压达到0.8MPa时打开。</base:Paragraphs>
    <base:Paragraphs num="0007">汇流条213将一个电池单元210的正极端子与另一个电池单元210的负极端子连接。汇流条213通过激光焊接而固定于正极端子。隔热材料214防止热量传递到相邻的电池单元210。</base:Paragraphs>
    <base:Paragraphs num="0008">冷却板220由热导率高的铝合金构成，在冷却板220的内部形成有蜿蜒的流路221。电动泵222使冷却水在流路221中循环。</base:Paragraphs>
    <base:Paragraphs num="0009">控制装置240包括安装于印刷电路板的微型计算机和电动泵222的驱动电路。当温度传感器230的检测值超过45℃时，控制装置240增大控制阀223的开度。当检测值低于30℃时，控制阀223被关闭。</base:Paragraphs>
    <base:Paragraphs num="0010">附图标记说明</base:Paragraphs>
    <base:Paragraphs num="0011">200：电池模块；210：电池单元；211：电池壳体；212：安全阀；213：汇流条；214：隔热材料；220：冷却板；222：电动泵；223：控制阀；230：温度传感器；240：控制装置。</base:Paragraphs>
  </business:Description>
  <business:Claims lang="zh">
    <business:Claim num="1"><business:ClaimText>1.一种电池模块，具备：层叠的多个电池单元；连接相邻的所述电池单元的汇流条；具有供冷却水流动的流路的冷却板；以及安装于所述汇流条的温度传感器。</business:ClaimText></business:Claim>
    <business:Claim num="2"><business:ClaimText>2.根据权利要求1所述的电池模块，其中，还具备：设置于所述流路的控制阀；以及控制所述控制阀的开度的控制装置。</business:ClaimText></business:Claim>
    <business:Claim num="3"><business:ClaimText>3.根据权利要求1或2所述的电池模块，其中，在所述电池单元之间配置有隔热材料。</business:ClaimText></business:Claim>
  </business:Claims>
</business:PatentDocumentAndRelated>
