<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2022900104</doc-number><kind>公開特許公報(A)</kind><date>20221212</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2021950104</doc-number><date>20210612</date></document-id>
    </application-reference>
    <invention-title>撮像素子</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>見本電子工業株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01L  27/146</main-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本開示は、裏面照射型の撮像素子に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">画素が微細になると、斜めに入射した光が隣のフォトダイオードに入り、混色が生じる。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">フォトダイオード４１１は、リンのイオン注入によって形成される。転送トランジスタのゲート電極４１２は、ゲート絶縁膜を介して半導体基板４１０の表面に設けられる。ゲート電極４１２は、層間絶縁膜４１３に覆われている。</p>
      <p num="0004">基板の裏面を研磨した後、ドライエッチングにより深さ３μｍのトレンチを形成する。トレンチの内壁にシリコン酸化膜を形成する。さらに、タングステンからなる遮光膜４４０を埋め込む。</p>
      <p num="0005">マイクロレンズ４３０で集められた光は、カラーフィルタ４２０を通ってフォトダイオード４１１に達する。遮光膜４４０により、混色は従来の３分の１に減少した。駆動回路は、別の半導体チップに形成されてもよい。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0006">４００　撮像素子、４１０　半導体基板、４１１　フォトダイオード、４１２　ゲート電極、４２０　カラーフィルタ、４３０　マイクロレンズ、４４０　遮光膜</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>複数のフォトダイオードが形成された半導体基板と、前記フォトダイオードを互いに分離するトレンチと、前記トレンチに埋め込まれた遮光膜と、前記半導体基板の上のカラーフィルタと、を備える撮像素子。</claim-text></claim>
    <claim num="2"><claim-text>前記カラーフィルタの上にマイクロレンズが配置されている、請求項１に記載の撮像素子。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">撮像素子４００は、半導体基板４１０に形成されたフォトダイオード４１１と、カラーフィルタ４２０と、マイクロレンズ４３０とを備える。遮光膜４４０は、隣り合う画素の間に設けられる。</p>
  </abstract>
</jp-official-gazette>
