"""Small files for the readers' tests. The patents are invented."""

import io
import zipfile

from lexicon.formats.files.inputs import Input
from lexicon.formats.tables.writing import write_table_to


def file(name, content, encoding="utf-8"):
    return Input.from_bytes(name, content.encode(encoding) if isinstance(content, str) else content)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return stream.getvalue()


def table(suffix, header, rows):
    stream = io.BytesIO()
    write_table_to(stream, suffix, header, rows)
    return file(f"table{suffix}", stream.getvalue())


def docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def tmx(*units, prolog='<?xml version="1.0"?>'):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items()) + "</tu>"
        for unit in units
    )
    return f'{prolog}<tmx version="1.4"><header/><body>{body}</body></tmx>'


def gazette(number="2020000001", body="", about=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<jp-official-gazette kind-of-st16="A" lang="ja"><bibliographic-data>
<publication-reference><document-id><doc-number>{number}</doc-number><date>20200109</date></document-id>
</publication-reference>
<application-reference><document-id><doc-number>2018084859</doc-number><date>20180626</date></document-id>
</application-reference>
<invention-title>半導体装置</invention-title>{about}</bibliographic-data>{body}</jp-official-gazette>
"""


def chinese(body="", about=""):
    return f"""<cn-patent-document lang="ZH"><cn-bibliographic-data><cn-publication-reference><document-id>
<doc-number>100000001</doc-number><kind>A</kind><date>20200103</date></document-id></cn-publication-reference>
<invention-title>半导体装置</invention-title>{about}</cn-bibliographic-data>
<application-body lang="CN">{body}</application-body></cn-patent-document>"""
