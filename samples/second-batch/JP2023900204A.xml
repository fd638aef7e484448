<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2023900204</doc-number><kind>公開特許公報(A)</kind><date>20231210</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2022950204</doc-number><date>20220610</date></document-id>
    </application-reference>
    <invention-title>セパレータ及びリチウムイオン二次電池</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>架空化学株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01M  50/451</main-clsf><further-clsf>H01M  10/0525</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、耐熱層を有するセパレータに関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">セパレータは、正極と負極との短絡を防ぐ部材である。エネルギー密度を高めるため、セパレータは年々薄くなっている。薄いセパレータは高温で収縮しやすく、短絡を招くおそれがある。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">多孔質膜５１０の厚さは９μｍであり、空孔率は４５％である。無機粒子５２１としては、酸化アルミニウムが好ましい。耐熱層５２０は、セパレータ５００の正極に面する側に設けられる。これにより、セパレータ５００の酸化も抑えられる。</p>
      <p num="0004">無機粒子５２１とバインダとを含むスラリーを多孔質膜５１０に塗布した。乾燥後のセパレータ５００を、巻き取りローラ５３０で巻き取った。巻き取りローラ５３０の張力は１０Ｎとした。</p>
      <p num="0005">セパレータ５００を１５０℃で１時間加熱し、熱収縮率を求めた。耐熱層５２０のないセパレータの熱収縮率は３５％であった。実施例のセパレータ５００は非水電解液をよく保持し、容量維持率は９４％であった。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0006">５００　セパレータ、５１０　多孔質膜、５２０　耐熱層、５２１　無機粒子、５３０　巻き取りローラ</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>ポリエチレンからなる多孔質膜と、前記多孔質膜の少なくとも一方の面に形成され、無機粒子及びバインダを含む耐熱層と、を備えるセパレータ。</claim-text></claim>
    <claim num="2"><claim-text>前記無機粒子の平均粒径は、０．２μｍ以上１μｍ以下である、請求項１に記載のセパレータ。</claim-text></claim>
    <claim num="3"><claim-text>空孔率が４０％以上である、請求項１又は２に記載のセパレータ。</claim-text></claim>
    <claim num="4"><claim-text>正極と、負極と、請求項１に記載のセパレータと、を備えるリチウムイオン二次電池。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">セパレータ５００は、多孔質膜５１０と、無機粒子５２１を含む耐熱層５２０とを備える。１５０℃におけるセパレータ５００の熱収縮率は、５％以下である。</p>
  </abstract>
</jp-official-gazette>
