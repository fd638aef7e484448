<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2019900202</doc-number><kind>公開特許公報(A)</kind><date>20191025</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2018950202</doc-number><date>20180425</date></document-id>
    </application-reference>
    <invention-title>負極活物質、負極及びリチウムイオン二次電池</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>架空化学株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01M   4/38</main-clsf><further-clsf>H01M   4/62</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、シリコン粒子を含む負極活物質に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">シリコンは、黒鉛よりも理論容量が大きく、エネルギー密度の向上に有利である。ところが、充放電に伴う体積膨張が大きいため、負極活物質層が負極集電体から剥離しやすい。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">シリコン粒子６１の平均粒径は、０．１μｍから５μｍであることが好ましい。平均粒径は、レーザ回折法により測定される。炭素被膜６２の膜厚は、１０ｎｍ程度である。</p>
      <p num="0004">炭素被膜６２は、メタンを含む雰囲気中で９００℃の熱処理を行うことにより形成される。炭素被膜６２は、シリコン粒子６１の酸化を防ぐとともに、導電助剤としても機能する。比表面積が大きすぎると、非水電解液の分解が進む。</p>
      <p num="0005">負極活物質６０とバインダーとを水に分散させて、スラリーを得た。スラリーを銅箔からなる負極集電体６３に塗布して、負極活物質層６４を形成した。バインダーには、ポリアクリル酸を用いた。</p>
      <p num="0006">得られた負極と正極とを、セパレータ６５を挟んで積層し、電極体を作製した。セパレータ６５には、厚さ２０μｍの多孔質膜を用いた。正極活物質には、コバルト酸リチウムを用いた。</p>
      <p num="0007">表１に示すとおり、３００サイクル後の容量維持率は８８％であった。炭素被膜６２のない比較例では、体積膨張により内部抵抗が２倍になった。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0008">６０　負極活物質、６１　シリコン粒子、６２　炭素被膜、６３　負極集電体、６４　負極活物質層、６５　セパレータ</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>シリコン粒子と、前記シリコン粒子の表面を覆う炭素被膜と、を有し、比表面積が２ｍ<sup>２</sup>／ｇ以上８ｍ<sup>２</sup>／ｇ以下である負極活物質。</claim-text></claim>
    <claim num="2"><claim-text>負極集電体と、請求項１に記載の負極活物質及びバインダーを含む負極活物質層と、を備える負極。</claim-text></claim>
    <claim num="3"><claim-text>請求項２に記載の負極と、正極と、セパレータと、非水電解液と、を備えるリチウムイオン二次電池。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">負極活物質６０は、シリコン粒子６１と、シリコン粒子６１を覆う炭素被膜６２とを有する。炭素被膜６２が体積膨張を抑えるため、サイクル特性が向上する。</p>
  </abstract>
</jp-official-gazette>
