<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2016900101</doc-number><kind>公開特許公報(A)</kind><date>20160926</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2015950101</doc-number><date>20150326</date></document-id>
    </application-reference>
    <invention-title>薄膜トランジスタ及びその製造方法</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>架空半導体株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01L  29/786</main-clsf><further-clsf>H01L  21/336</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、表示装置に用いられる薄膜トランジスタ及びその製造方法に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">近年、酸化物半導体層を有する薄膜トランジスタが、表示装置のスイッチング素子として広く用いられている。しかしながら、酸化物半導体層に水素が侵入すると、閾値電圧が変動するという問題がある。</p>
      <p num="0003">本発明は、閾値電圧の変動が小さい薄膜トランジスタを提供することを目的とする。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0004">図１は、実施形態に係る薄膜トランジスタ１０の断面図である。基板１１は、厚さ０．５ｍｍのガラス基板である。基板１１の上には、モリブデンからなるゲート電極１２が形成されている。</p>
      <p num="0005">ゲート絶縁膜１３は、ゲート電極１２の全体を覆っている。ゲート絶縁膜１３は、プラズマＣＶＤ法により形成されたシリコン酸化膜である。</p>
      <p num="0006">酸化物半導体層１４は、ゲート絶縁膜１３を挟んでゲート電極１２と対向する。酸化物半導体層１４のうち、ソース電極１５とドレイン電極１６との間の部分がチャネル領域となる。チャネル領域の長さは、例えば４μｍである。</p>
      <p num="0007">保護膜１７は、ソース電極１５、ドレイン電極１６及びチャネル領域の上に設けられる。保護膜１７の上には、樹脂からなる層間絶縁膜１８が積層されている。画素電極１９は、層間絶縁膜１８を貫通するコンタクトホール２０を介してドレイン電極１６に接続される。</p>
      <p num="0008">なお、各図において同一の部材には同一の符号を付し、重複する説明は省略する。</p>
      <p num="0009">次に、製造方法について説明する。まず、スパッタリング法により基板１１上に金属膜を形成する。この金属膜をドライエッチングにより加工して、ゲート電極１２を得る。</p>
      <p num="0010">続いて、酸化物半導体層１４を形成し、３５０℃で１時間の熱処理を行う。この熱処理により、チャネル領域の欠陥が減少する。その後、フォトレジストをマスクとして、層間絶縁膜１８にコンタクトホール２０を形成する。</p>
      <p num="0011">駆動回路２１は、画素電極１９と同じ基板１１の上に配置される。駆動回路２１がゲート電極１２に２０Ｖの電圧を１０００時間印加した後でも、閾値電圧の変動は０．３Ｖ以下であった。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0012">１０　薄膜トランジスタ、１１　基板、１２　ゲート電極、１３　ゲート絶縁膜、１４　酸化物半導体層、１５　ソース電極、１６　ドレイン電極、１７　保護膜、１８　層間絶縁膜、１９　画素電極、２０　コンタクトホール、２１　駆動回路</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>基板と、前記基板上に設けられたゲート電極と、前記ゲート電極を覆うゲート絶縁膜と、前記ゲート絶縁膜上に設けられた酸化物半導体層と、前記酸化物半導体層に接続されたソース電極及びドレイン電極と、前記酸化物半導体層を覆う保護膜と、を備える薄膜トランジスタ。</claim-text></claim>
    <claim num="2"><claim-text>前記保護膜は、酸化アルミニウムからなる、請求項１に記載の薄膜トランジスタ。</claim-text></claim>
    <claim num="3"><claim-text>前記ゲート絶縁膜の膜厚は、５０ｎｍ以上３００ｎｍ以下である、請求項１又は２に記載の薄膜トランジスタ。</claim-text></claim>
    <claim num="4"><claim-text>請求項１に記載の薄膜トランジスタと、前記ドレイン電極に接続された画素電極と、前記ゲート電極に信号を供給する駆動回路と、を備える表示装置。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">薄膜トランジスタ１０は、基板１１と、ゲート電極１２と、ゲート絶縁膜１３と、酸化物半導体層１４とを備える。酸化物半導体層１４は、水素の透過を抑える保護膜１７で覆われている。</p>
  </abstract>
</jp-official-gazette>
