<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2021900203</doc-number><kind>公開特許公報(A)</kind><date>20211126</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2020950203</doc-number><date>20200526</date></document-id>
    </application-reference>
    <invention-title>電池モジュール</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>仮名自動車株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01M  10/613</main-clsf><further-clsf>H01M  50/204</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、電気自動車用の電池モジュールの冷却構造に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">リチウムイオン二次電池は、充放電の際に内部抵抗によって発熱する。電池セルの間で温度差が大きいと、一部の電池セルだけ容量維持率が低下する。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">各電池セル２１０は、角形の電池ケース２１１と、電池ケース２１１に収容された電極体とを有する。電極体は、正極、負極及びセパレータを含む。電池ケース２１１の上面には、安全弁２１２が設けられている。安全弁２１２は、内圧が０．８ＭＰａに達すると開く。</p>
      <p num="0004">バスバー２１３は、一方の電池セル２１０の正極端子と他方の電池セル２１０の負極端子とを接続する。バスバー２１３は、レーザ溶接によって正極端子に固定される。断熱材２１４は、熱が隣の電池セル２１０へ伝わるのを防ぐ。</p>
      <p num="0005">冷却板２２０は、熱伝導率の高いアルミニウム合金からなる。冷却板２２０の内部には、蛇行する流路２２１が形成されている。電動ポンプ２２２は、流路２２１に冷却水を循環させる。</p>
      <p num="0006">制御装置２４０は、プリント基板に実装されたマイクロコンピュータと、電動ポンプ２２２の駆動回路とを含む。温度センサ２３０の検出値が４５℃を超えると、制御装置２４０は制御弁２２３の開度を大きくする。検出値が３０℃を下回ると、制御弁２２３は閉じられる。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0007">２００　電池モジュール、２１０　電池セル、２１１　電池ケース、２１２　安全弁、２１３　バスバー、２１４　断熱材、２２０　冷却板、２２２　電動ポンプ、２２３　制御弁、２３０　温度センサ、２４０　制御装置</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>積層された複数の電池セルと、隣り合う前記電池セルを接続するバスバーと、冷却水が流れる流路を有する冷却板と、前記バスバーに取り付けられた温度センサと、を備える電池モジュール。</claim-text></claim>
    <claim num="2"><claim-text>前記流路に設けられた制御弁と、前記制御弁の開度を制御する制御装置と、をさらに備える請求項１に記載の電池モジュール。</claim-text></claim>
    <claim num="3"><claim-text>前記電池セルの間に断熱材が配置されている、請求項１又は２に記載の電池モジュール。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">電池モジュール２００は、複数の電池セル２１０と、冷却板２２０と、温度センサ２３０とを備える。制御装置２４０は、温度センサ２３０の検出値に基づいて冷却水の流量を変える。</p>
  </abstract>
</jp-official-gazette>
