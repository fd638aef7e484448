"""Translation memories in TMX 1.1 to 1.4."""

from collections.abc import Iterator

from extraction.languages import normalise_code
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.inline_codes import segment_text
from lexicon.formats.records import Unit


def read_tmx(file: Input) -> Iterator[Unit]:
    for unit in xml.iter_elements(file, "tu"):
        texts: dict[str, str] = {}
        for variant in unit.iterchildren("{*}tuv"):
            code = variant.get(xml.XML_LANG) or variant.get("lang")
            if code and not texts.get(language := normalise_code(code)):
                texts[language] = segment_text(next(variant.iterchildren("{*}seg"), None))
        yield Unit(texts)
