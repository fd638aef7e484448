<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2018900302</doc-number><kind>公開特許公報(A)</kind><date>20181023</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2017950302</doc-number><date>20170423</date></document-id>
    </application-reference>
    <invention-title>転がり軸受</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>見本精工株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>F16C  33/78</main-clsf><further-clsf>F16C  19/06</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">この発明は、モータの回転軸を支持する転がり軸受に関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">電気自動車のモータは高速で回転するため、軸受には摩擦トルクが小さいことが求められる。シール部材を内輪に強く押し付けると、潤滑油の漏れは減るが、摩擦トルクが増大する。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">内輪７１は、回転軸８０の外周面に嵌め合わされる。外輪７２は、ハウジング８１の嵌合孔に固定される。内輪７１及び外輪７２は、それぞれ軌道面を有する。転動体７３は、これらの軌道面の上を転がる。</p>
      <p num="0004">保持器７４は、９個の転動体７３を周方向に等間隔で保持する。軌道面には、熱処理の後に研削加工が施されている。インバータに起因する電食を防ぐため、転動体７３をセラミックス製としてもよい。</p>
      <p num="0005">シール部材７５は、外輪７２の内周面の溝に取り付けられている。リップ部７６は、径方向の内側へ延びて内輪７１に接する。リップ部７６の撓み量は、０．１ｍｍから０．３ｍｍの範囲に設定される。</p>
      <p num="0006">回転軸８０が回転すると、潤滑油が突起の間に引き込まれて油膜を形成する。この油膜により、リップ部７６の摩耗が抑えられる。毎分１５０００回転での摩擦トルクは、従来の軸受の半分であった。</p>
      <p num="0007">ばね８２は、外輪７２を軸方向に押して転がり軸受７０に予圧を与える。予圧が大きいほど、ロータの振動は小さくなる。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0008">７０　転がり軸受、７１　内輪、７２　外輪、７３　転動体、７４　保持器、７５　シール部材、７６　リップ部、８０　回転軸、８１　ハウジング</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>内輪と、外輪と、前記内輪と前記外輪との間に配置された複数の転動体と、前記転動体を保持する保持器と、前記外輪に固定されたシール部材と、を備え、前記シール部材は、前記内輪に接触するリップ部を有する、転がり軸受。</claim-text></claim>
    <claim num="2"><claim-text>前記保持器は、ガラス繊維を含む樹脂からなる、請求項１に記載の転がり軸受。</claim-text></claim>
    <claim num="3"><claim-text>請求項１に記載の転がり軸受によって回転軸が支持されたモータ。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">転がり軸受７０は、内輪７１と、外輪７２と、複数の転動体７３と、保持器７４と、シール部材７５とを備える。シール部材７５のリップ部７６には、微小な突起が設けられている。</p>
  </abstract>
</jp-official-gazette>
