"""Sentence pairs as a TMX 1.4 translation memory."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import IO

from lexicon.formats.files.xml_writing import DECLARATION, element, encoded, escape
from lexicon.formats.records import SegmentPair
from lexicon.messages import Text, message


def write_tmx(stream: IO[bytes], pairs: Iterable[SegmentPair], source: str, target: str) -> list[Text]:
    """Stream the pairs, each with its place as the property `x-document`. Returns warnings."""
    warnings: list[Text] = []
    about = {
        "creationtool": "Termloom",
        "creationtoolversion": version("termloom"),
        "segtype": "sentence",
        "o-tmf": "Termloom",
        "adminlang": "en",
        "srclang": source,
        "datatype": "plaintext",
    }
    stream.write(f'{DECLARATION}<tmx version="1.4">\n{element("header", "", about)}\n<body>\n'.encode())
    for pair in pairs:
        parts = [element("prop", escape(pair.place), {"type": "x-document"})] if pair.place else []
        for language, text in (source, pair.source), (target, pair.target):
            parts.append(element("tuv", element("seg", escape(text)), {"xml:lang": language}))
        stream.write(encoded(element("tu", "".join(parts)) + "\n", message("Pair %(row)s", row=pair.row), warnings))
    stream.write(b"</body>\n</tmx>\n")
    return warnings
