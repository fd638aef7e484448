<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<jp-official-gazette kind-of-jp="A" kind-of-st16="A" lang="ja" dtd-version="1.0" country="JP" xmlns:jp="http://www.jpo.go.jp">
  <bibliographic-data lang="ja" country="JP">
    <publication-reference>
      <document-id><country>JP</country><doc-number>2024900205</doc-number><kind>公開特許公報(A)</kind><date>20240811</date></document-id>
    </publication-reference>
    <application-reference>
      <document-id><doc-number>2023950205</doc-number><date>20230211</date></document-id>
    </application-reference>
    <invention-title>積層型の電池セル</invention-title>
    <parties><jp:applicants-agents-article><jp:applicants-agents sequence="1">
      <applicant sequence="1"><addressbook lang="ja"><name>見本電池株式会社</name></addressbook></applicant>
    </jp:applicants-agents></jp:applicants-agents-article></parties>
    <classification-ipc><main-clsf>H01M  10/0585</main-clsf><further-clsf>H01M  50/46</further-clsf></classification-ipc>
  </bibliographic-data>
  <description>
    <technical-field>
      <p num="0001">本発明は、帯状のセパレータを用いた電池セルに関する。</p>
    </technical-field>
    <background-art>
      <p num="0002">セパレータの折り曲げ部は、電極体の側面を塞いでしまう。このため、非水電解液の注入に時間がかかる。</p>
    </background-art>
    <description-of-embodiments>
      <p num="0003">セパレータ６１０の幅は、負極６３０の幅よりも４ｍｍ大きい。セパレータ６１０の両面には、耐熱層と接着層６１３とが設けられている。接着層６１３は、ポリフッ化ビニリデンを含む。</p>
      <p num="0004">正極集電体は、セパレータ６１０の端から突出し、レーザ溶接により正極端子に接合される。負極集電体も同様に、負極端子に接合される。電極体６００を８０℃で加圧すると、セパレータ６１０が負極活物質層に密着する。</p>
      <p num="0005">非水電解液は、貫通孔６１２からセパレータ６１０の内側へ浸透する。充放電で生じたガスは、貫通孔６１２を通って電池ケース６４０の安全弁へ向かう。セパレータ６１０にしわが生じないため、サイクル特性も良好である。</p>
    </description-of-embodiments>
    <reference-signs-list>
      <p num="0006">６００　電極体、６１０　セパレータ、６１１　折り曲げ部、６１２　貫通孔、６１３　接着層、６２０　正極、６３０　負極、６４０　電池ケース</p>
    </reference-signs-list>
  </description>
  <claims>
    <claim num="1"><claim-text>複数の折り曲げ部を有する帯状のセパレータと、前記セパレータを介して交互に積層された正極及び負極と、を備え、前記折り曲げ部に貫通孔が形成されている、電池セル。</claim-text></claim>
    <claim num="2"><claim-text>前記セパレータは、接着層によって正極活物質層に接着されている、請求項１に記載の電池セル。</claim-text></claim>
  </claims>
  <abstract>
    <p num="">電極体６００は、つづら折りにされたセパレータ６１０と、その間に挟まれた正極６２０及び負極６３０とを有する。セパレータ６１０の折り曲げ部６１１には、貫通孔６１２が形成されている。</p>
  </abstract>
</jp-official-gazette>
