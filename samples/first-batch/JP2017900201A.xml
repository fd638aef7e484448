<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2017900201</doc-number><kind>公開特許公報(A)</kind><date>20170924</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2016950201</doc-number><date>20160324</date></document-id>
    </application-reference>
    <invention-title>リチウムイオン二次電池</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>見本電池株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01M  10/0525</main-clsf><further-clsf>H01M   4/13</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、電気自動車に搭載されるリチウムイオン二次電池に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">電気自動車の航続距離を延ばすため、エネルギー密度の高い電池が求められている。しかし、正極活物質を高密度に充填すると、非水電解液が浸透しにくくなり、内部抵抗が上昇する。</p>
      <p num="0003">本発明の課題は、エネルギー密度とサイクル特性とを両立させることである。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0004">電極体５は、正極２と負極３とをセパレータ４を介して巻回したものである。電極体５は、非水電解液とともに電池ケース６に収容されている。電池ケース６の蓋には、正極端子７及び負極端子８が取り付けられている。</p>
      <p num="0005">正極集電体２１は、厚さ１５μｍのアルミニウム箔である。正極活物質層２２は、正極集電体２１の両面に形成される。導電助剤としては、カーボンブラックを用いることができる。バインダとしては、ポリフッ化ビニリデンが好ましい。</p>
      <p num="0006">負極集電体３１は、銅箔である。負極活物質層３２は、負極活物質として黒鉛を含む。</p>
      <p num="0007">セパレータ４は、ポリエチレン製の多孔質膜である。電池の温度が１３０℃を超えると、セパレータ４の細孔が閉じて電流が遮断される。</p>
      <p num="0008">正極活物質、導電助剤及びバインダを９４：３：３の質量比で混合し、スラリーを調製した。このスラリーを正極集電体２１に塗布し、乾燥させた後、圧延した。</p>
      <p num="0009">２５℃で充放電を５００回繰り返し、容量維持率を測定した。実施例１の容量維持率は９２％であり、比較例１よりもサイクル特性に優れていた。平均粒径が３μｍ未満の場合には、非水電解液の酸化が進み、内部抵抗が増加した。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0010">１　リチウムイオン二次電池、２　正極、３　負極、４　セパレータ、５　電極体、６　電池ケース、７　正極端子、８　負極端子、２１　正極集電体、２２　正極活物質層、３１　負極集電体、３２　負極活物質層</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>正極集電体及び正極活物質層を有する正極と、負極集電体及び負極活物質層を有する負極と、前記正極と前記負極との間に配置されたセパレータと、非水電解液と、を備えるリチウムイオン二次電池。</claim-text></claim>
    <claim num="2"><claim-text>前記正極活物質層は、正極活物質と、導電助剤と、バインダとを含む、請求項１に記載のリチウムイオン二次電池。</claim-text></claim>
    <claim num="3"><claim-text>前記正極活物質の平均粒径は、３μｍ以上１５μｍ以下である、請求項２に記載のリチウムイオン二次電池。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">リチウムイオン二次電池１は、正極２と、負極３と、セパレータ４と、非水電解液とを備える。正極活物質層２２は、粒径の異なる２種類の正極活物質を含む。</p>
  </abstract>
</jp-official-gazette>
