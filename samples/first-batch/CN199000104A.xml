<?xml version="1.0" encoding="UTF-8"?>
<!-- INVENTED for Termloom's sample. This publication, its numbers and its applicant do not exist. -->
<cn-patent-document>
  <cn-bibliographic-data>
    <cn-publication-reference>
      <document-id><country>CN</country><doc-number>199000104</doc-number><kind>A</kind><date>20230612</date></document-id>
    </cn-publication-reference>
    <application-reference appl-type="发明专利">
      <document-id><country>CN</country><doc-number>202219900104.X</doc-number><date>20220609</date></document-id>
    </application-reference>
    <priority-claims>
      <priority-claim sequence="1"><country>JP</country><doc-number>2021-950104</doc-number><date>20210612</date></priority-claim>
    </priority-claims>
    <classifications-ipcr><classification-ipcr><text>H01L  27/146 (2006.01)</text></classification-ipcr></classifications-ipcr>
    <invention-title>摄像元件</invention-title>
    <cn-parties><cn-applicants>
      <cn-applicant sequence="1"><addressbook lang="ZH"><name>见本电子工业株式会社</name></addressbook></cn-applicant>
    </cn-applicants></cn-parties>
  </cn-bibliographic-data>
</cn-patent-document>
