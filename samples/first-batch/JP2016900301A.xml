<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2016900301</doc-number><kind>公開特許公報(A)</kind><date>20160922</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2015950301</doc-number><date>20150322</date></document-id>
    </application-reference>
    <invention-title>ロータ及びモータ</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>架空電機株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H02K   1/27</main-clsf><further-clsf>H02K   5/173</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、永久磁石を埋め込んだロータ、及びこのロータを備えるモータに関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">永久磁石を用いるモータでは、コギングトルクが振動及び騒音の原因となる。コギングトルクを減らすためにエアギャップを広げると、出力トルクが低下してしまう。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">図１に示すモータ１は、円筒状のハウジング５を有する。ステータ４は、ハウジング５の内周面に圧入されている。回転軸２は、一対の軸受６によって回転可能に支持されている。</p>
      <p num="0004">ステータコア４１は、径方向の内側に突出する１２個のティースを有する。各ティースには、インシュレータ４３を介してコイル４２が巻かれている。コイル４２は、バスバー４４を介してインバータに接続される。</p>
      <p num="0005">ロータ３は、０．５ｍｍのエアギャップを隔ててステータ４と対向する。ロータコア３１は、厚さ０．３５ｍｍの電磁鋼板からなる。ロータコア３１の中心には嵌合孔３４がある。回転軸２は、この嵌合孔３４に圧入される。</p>
      <p num="0006">８個の磁石挿入孔３３は、周方向に等間隔で並んでいる。永久磁石３２は、ネオジム磁石である。外周面の溝によって磁束密度の変化が緩やかになり、コギングトルクが４０％減少する。</p>
      <p num="0007">以下の説明において、上下の向きは便宜上のものであり、使用時の姿勢を限定しない。</p>
      <p num="0008">回転軸２の端部には、ロータ３の回転角を検出する磁気センサ７が配置されている。駆動回路８は、磁気センサ７の信号に基づいてコイル４２に電流を供給する。駆動回路８を搭載した基板は、ハウジング５にねじで固定される。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0009">１　モータ、２　回転軸、３　ロータ、４　ステータ、５　ハウジング、６　軸受、７　磁気センサ、８　駆動回路、３１　ロータコア、３２　永久磁石、３３　磁石挿入孔、３４　嵌合孔、４１　ステータコア、４２　コイル</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>回転軸に固定され、複数の磁石挿入孔を有するロータコアと、前記磁石挿入孔に挿入された永久磁石と、を備え、前記ロータコアの外周面に溝が形成されている、ロータ。</claim-text></claim>
    <claim num="2"><claim-text>前記ロータコアは、電磁鋼板を軸方向に積層して形成されている、請求項１に記載のロータ。</claim-text></claim>
    <claim num="3"><claim-text>請求項１又は２に記載のロータと、ステータコア及びコイルを有するステータと、前記回転軸を支持する軸受と、を備えるモータ。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">モータ１は、回転軸２と、ロータ３と、ステータ４とを備える。ロータコア３１の磁石挿入孔３３には、永久磁石３２が樹脂で固定されている。</p>
  </abstract>
</jp-official-gazette>
