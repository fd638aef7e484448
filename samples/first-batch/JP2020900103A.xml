<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2020900103</doc-number><kind>公開特許公報(A)</kind><date>20201111</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2019950103</doc-number><date>20190511</date></document-id>
    </application-reference>
    <invention-title>配線基板及び半導体装置</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>株式会社仮名実装</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01L  23/12</main-clsf><further-clsf>H05K   1/02</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、半導体チップを搭載する配線基板に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">半導体チップと配線基板とでは熱膨張係数が異なる。そのため、温度が変化すると、はんだバンプに亀裂が生じることがある。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">ベース絶縁層３１は、厚さ２５μｍのポリイミドからなる。配線パターン３２は、銅めっきによってベース絶縁層３１の上面に形成される。配線パターン３２の端部には、電極パッド３４が設けられている。</p>
      <p num="0004">カバー絶縁層３３は、電極パッド３４を除いて配線パターン３２を覆う。カバー絶縁層３３の開口部３５は、フォトレジストを用いて形成される。開口部３５の直径は、はんだバンプ４１の直径よりも１０μｍ大きい。</p>
      <p num="0005">半導体チップ４０は、半導体基板と、その上に形成された駆動回路とを有する。駆動回路は複数のスイッチング素子を含み、各スイッチング素子のゲート電極は保護膜で覆われている。</p>
      <p num="0006">封止樹脂４２は、半導体チップ４０と配線基板３０との隙間に充填される。封止樹脂４２を硬化させるために、１５０℃で熱処理を行う。半導体チップ４０の上面には、放熱板４３が接着されている。放熱板４３は、熱伝導率の高い銅からなる。</p>
      <p num="0007">半導体装置は、プリント基板５０に実装される。プリント基板５０には、放熱板４３の温度を検出する温度センサー５１も実装されている。プリント基板５０の貫通孔５２には、コネクタの端子が挿入される。</p>
      <p num="0008">本出願の出願人は、試験の詳細を別途報告する予定である。</p>
      <p num="0009">１０００回の温度サイクル試験の後、はんだバンプ４１に亀裂は認められなかった。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0010">３０　配線基板、３１　ベース絶縁層、３２　配線パターン、３３　カバー絶縁層、３４　電極パッド、４０　半導体チップ、４１　はんだバンプ、４２　封止樹脂、４３　放熱板、５０　プリント基板</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>ベース絶縁層と、前記ベース絶縁層の上に形成された配線パターンと、前記配線パターンを被覆するカバー絶縁層と、を備え、前記カバー絶縁層は、電極パッドを露出させる開口部を有する、配線基板。</claim-text></claim>
    <claim num="2"><claim-text>前記カバー絶縁層の熱膨張係数は、前記ベース絶縁層の熱膨張係数よりも小さい、請求項１に記載の配線基板。</claim-text></claim>
    <claim num="3"><claim-text>請求項１又は２に記載の配線基板と、前記電極パッドに接合された半導体チップと、前記半導体チップを覆う封止樹脂と、を備える半導体装置。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">配線基板３０は、ベース絶縁層３１と、配線パターン３２と、カバー絶縁層３３とを備える。半導体チップ４０は、はんだバンプ４１を介して電極パッド３４に接合される。</p>
  </abstract>
</jp-official-gazette>
