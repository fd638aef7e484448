<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2022900304</doc-number><kind>公開特許公報(A)</kind><date>20221225</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2021950304</doc-number><date>20210625</date></document-id>
    </application-reference>
    <invention-title>減速機付きモータ</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>架空電機株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H02K   7/116</main-clsf><further-clsf>F16H   1/28</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、モータと減速機とを一体にした駆動装置に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">減速機では、遊星歯車の軸受に潤滑油が届きにくく、摩耗が生じやすい。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">太陽歯車９１は、ロータと一体に回転する。３個の遊星歯車９２は、太陽歯車９１の周りに周方向に並ぶ。内歯車９３は、ハウジング９６の内周面に圧入されている。</p>
      <p num="0004">キャリア９４は、遊星歯車９２の公転を出力軸９５に伝える。減速比は７である。出力軸９５とハウジング９６との隙間は、シール部材９７で塞がれている。</p>
      <p num="0005">潤滑油は、遠心力によって出力軸９５から径方向の外側へ流れ、転動体と保持器とを潤滑する。その後、潤滑油はステータのコイルと永久磁石とを冷却する。これにより、減速機９０の摩擦トルクが低減される。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0006">９０　減速機、９１　太陽歯車、９２　遊星歯車、９３　内歯車、９４　キャリア、９５　出力軸、９６　ハウジング、９７　シール部材</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>モータの回転軸に固定された太陽歯車と、前記太陽歯車に噛み合う複数の遊星歯車と、ハウジングに固定された内歯車と、前記遊星歯車を支持するキャリアと、前記キャリアに連結された出力軸と、を備える減速機。</claim-text></claim>
    <claim num="2"><claim-text>前記出力軸の内部に、潤滑油の流路が形成されている、請求項１に記載の減速機。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">減速機９０は、太陽歯車９１と、遊星歯車９２と、内歯車９３とを備える。遊星歯車９２は、転がり軸受を介してキャリア９４に支持される。</p>
  </abstract>
</jp-official-gazette>
