<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2018900102</doc-number><kind>公開特許公報(A)</kind><date>20181010</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2017950102</doc-number><date>20170410</date></document-id>
    </application-reference>
    <invention-title>半導体装置及び電力変換装置</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>見本電子工業株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01L  29/78</main-clsf><further-clsf>H01L  29/06</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本開示は、トレンチを有する半導体装置、及びこれを用いた電力変換装置に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">炭化珪素を用いた半導体装置は、オン抵抗が低いため、インバータのスイッチング素子に適している。一方で、トレンチの底部に電界が集中し、ゲート絶縁膜に絶縁破壊が生じやすい。</p>
      <p num="0003">そこで本開示は、オン抵抗を増加させることなく絶縁破壊を防止する。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0004">図２に示すように、半導体基板１１０は、ｎ型のドリフト層１１１と、ｐ型のボディ領域１１２と、ｎ型のソース領域１１３とを含む。ドリフト層１１１は、基板の上にエピタキシャル成長により形成される。ドリフト層１１１の不純物濃度は、ソース領域１１３の不純物濃度よりも低い。</p>
      <p num="0005">トレンチ１２０は、ソース領域１１３及びボディ領域１１２を貫通してドリフト層１１１に達する。トレンチ１２０の深さは１．２μｍである。その幅は０．８μｍである。</p>
      <p num="0006">ゲート電極１２２は、層間絶縁膜１３０によってソース電極１４０から絶縁されている。ソース電極１４０は、コンタクトホール１３１を通じてソース領域１１３に接する。半導体基板１１０の裏面には、ドレイン電極１５０が設けられている。</p>
      <p num="0007">ゲート電極１２２に閾値電圧を超える電圧が印加されると、ボディ領域１１２にチャネル領域が形成され、ドレイン電極１５０からソース電極１４０へ電流が流れる。</p>
      <p num="0008">ボディ領域１１２は、アルミニウムのイオン注入によって形成される。イオン注入の後、１７００℃の熱処理により不純物を活性化する。次いで、シリコン酸化膜をマスクとするドライエッチングにより、トレンチ１２０を形成する。</p>
      <p num="0009">ボディ領域１１２の不純物濃度を高くするほど、閾値電圧は高くなる。駆動回路１６０は、温度センサ１６１の出力に応じてゲート電極１２２の電圧を調整する。これにより、電力変換装置の損失を１５％低減できる。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0010">１００　半導体装置、１１０　半導体基板、１１１　ドリフト層、１１２　ボディ領域、１１３　ソース領域、１２０　トレンチ、１２１　ゲート絶縁膜、１２２　ゲート電極、１３０　層間絶縁膜、１４０　ソース電極、１５０　ドレイン電極、１６０　駆動回路</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>ドリフト層を有する半導体基板と、前記半導体基板の表面に形成されたトレンチと、前記トレンチの内壁を覆うゲート絶縁膜と、前記トレンチに埋め込まれたゲート電極と、を備え、前記ゲート絶縁膜は前記トレンチの底部において最も厚い、半導体装置。</claim-text></claim>
    <claim num="2"><claim-text>前記半導体基板は、炭化珪素からなる、請求項１に記載の半導体装置。</claim-text></claim>
    <claim num="3"><claim-text>前記ソース電極は、ニッケルを含む、請求項１に記載の半導体装置。</claim-text></claim>
    <claim num="4"><claim-text>請求項１に記載の半導体装置をスイッチング素子として含むインバータと、前記インバータを駆動する駆動回路と、を備える電力変換装置。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">半導体装置１００は、半導体基板１１０に形成されたトレンチ１２０と、トレンチ１２０の内部のゲート電極１２２とを有する。トレンチ１２０の底部では、ゲート絶縁膜１２１が側壁よりも厚い。</p>
  </abstract>
</jp-official-gazette>
