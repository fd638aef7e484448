<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2020900303</doc-number><kind>公開特許公報(A)</kind><date>20201124</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2019950303</doc-number><date>20190524</date></document-id>
    </application-reference>
    <invention-title>電動ポンプ</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>仮名自動車株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>F04D  13/06</main-clsf><further-clsf>H02K   5/20</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、車両の冷却水を循環させる電動ポンプに関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">電動ポンプを小型化すると、コイルの熱が駆動回路に伝わりやすくなる。その結果、スイッチング素子の寿命が短くなるおそれがある。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">モータ３１０は、永久磁石を有するロータ３１１と、ロータ３１１を囲むステータ３１２とを含む。ステータコアは電磁鋼板の積層体であり、コイルとともに樹脂で覆われている。回転軸３１３は、２つの軸受３１４に支持される。軸受３１４は、転がり軸受でも滑り軸受でもよい。</p>
      <p num="0004">羽根車３２０が回転すると、冷却水は吸入口３３１から軸方向に吸い込まれる。冷却水は径方向の外側へ送られ、吐出口３３２から吐出される。シール部材３３３は、冷却水がステータ３１２の側へ漏れるのを防ぐ。</p>
      <p num="0005">制御弁３５０は、弁体３５１と、弁座３５２と、弁体３５１を弁座３５２に押し付けるばねとを有する。弁体３５１が弁座３５２から離れると、冷却水が放熱板３４１に沿って流れる。気液分離器３６０は、冷却水に混入した空気を取り除く。気液分離器３６０は、吸入口３３１の上流に配置される。</p>
      <p num="0006">駆動回路３４０は、基板の上に実装されたインバータと温度センサとを含む。制御装置は、温度センサの検出値が１００℃を超えたときに制御弁３５０を開く。また、制御装置は、磁気センサを用いずにロータ３１１の回転角を推定する。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0007">３００　電動ポンプ、３１０　モータ、３１１　ロータ、３１２　ステータ、３１３　回転軸、３１４　軸受、３２０　羽根車、３３０　ハウジング、３３１　吸入口、３３２　吐出口、３５０　制御弁、３５１　弁体、３５２　弁座、３６０　気液分離器</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>ロータ及びステータを有するモータと、前記モータの回転軸に固定された羽根車と、吸入口及び吐出口を有するハウジングと、前記ステータのコイルに通電する駆動回路と、を備える電動ポンプ。</claim-text></claim>
    <claim num="2"><claim-text>前記吐出口から分岐する流路に制御弁が設けられている、請求項１に記載の電動ポンプ。</claim-text></claim>
    <claim num="3"><claim-text>前記回転軸と前記ハウジングとの間にシール部材が配置されている、請求項１に記載の電動ポンプ。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">電動ポンプ３００は、モータ３１０と、羽根車３２０と、ハウジング３３０とを備える。吐出口３３２から出る冷却水の一部が、駆動回路３４０を冷却する。</p>
  </abstract>
</jp-official-gazette>
