"""Small files for the readers' tests. The patents are invented."""

import io
import sqlite3
import tarfile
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


def tarred(members, compression=""):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            data = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return stream.getvalue()


def docx(body, **parts):
    """`parts` holds the content of other parts, such as `styles`."""
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{name}.xml": f"<w:{name} {namespace}>{part}</w:{name}>" for name, part in parts.items()})


def word_table(*rows):
    """A cell is text, or markup if it starts with a tag."""
    cells = (
        "".join(f"<w:tc>{cell if cell.startswith('<w:') else f'<w:p>{run(cell)}</w:p>'}</w:tc>" for cell in row)
        for row in rows
    )
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def xliff(*units, source="ja", target="zh", root="", header=""):
    """A unit is its markup, or its two sides."""
    body = "".join(
        one if isinstance(one, str) else f"<trans-unit><source>{one[0]}</source><target>{one[1]}</target></trans-unit>"
        for one in units
    )
    languages = f'source-language="{source}"' + (f' target-language="{target}"' if target else "")
    return f"<xliff {root}><file {languages}><header>{header}</header><body>{body}</body></file></xliff>"


def sdltm(*pairs, languages=("ja-JP", "zh-CN"), stated=None):
    """A side is text, or the markup of its elements. `stated` are the languages that the memory claims."""
    database = sqlite3.connect(":memory:")
    database.executescript(
        """CREATE TABLE translation_memories (id INTEGER PRIMARY KEY, source_language, target_language);
        CREATE TABLE translation_units (id INTEGER PRIMARY KEY, translation_memory_id, source_segment,
            target_segment);"""
    )
    database.execute("INSERT INTO translation_memories VALUES (1, ?, ?)", stated or languages)
    for pair in pairs:
        sides = (side if side.startswith("<") else f"<Text><Value>{side}</Value></Text>" for side in pair)
        segments = [
            f"<Segment><Elements>{side}</Elements><LastElement><Value>again</Value></LastElement>"
            f"<CultureName>{code}</CultureName></Segment>"
            for side, code in zip(sides, languages, strict=True)
        ]
        database.execute("INSERT INTO translation_units VALUES (NULL, 1, ?, ?)", segments)
    database.commit()
    data = database.serialize()
    database.close()
    return data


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


def google_page(body, title="半導体装置", family=()):
    rows = "".join(f"<tr><td>{number} (zh)</td></tr>" for number in family)
    return f"""<!DOCTYPE html><html><head><title>JP2016900101A - {title} - Google Patents</title><meta charset="UTF-8">
<meta name="DC.title" content="{title}"><meta name="DC.date" content="2014-06-26" scheme="dateSubmitted">
<meta name="citation_patent_application_number" content="JP:2014950101A"></head><body>{body}
<h2>Also Published As</h2><table><tr><th>Publication number</th></tr>{rows}</table></body></html>"""
