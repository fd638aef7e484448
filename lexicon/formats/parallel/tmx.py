"""Translation memories in TMX 1.1 to 1.4."""

from collections.abc import Iterator

from extraction.languages import normalise_code
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.inline_codes import segment_text, without_omegat_tags
from lexicon.formats.records import Unit
from lexicon.messages import Text, grouped, message


def read_tmx(file: Input, notes: list[Text]) -> Iterator[Unit]:
    is_omegat = False
    surplus = 0
    for unit in xml.iter_elements(file, "header", "tu"):
        if xml.local_name(unit) == "header":
            is_omegat = "omegat" in f"{unit.get('creationtool')} {unit.get('o-tmf')}".lower()
            continue
        texts: dict[str, str] = {}
        for variant in unit.iterchildren("{*}tuv"):
            code = variant.get(xml.XML_LANG) or variant.get("lang")
            if code and not texts.get(language := normalise_code(code)):
                text = segment_text(next(variant.iterchildren("{*}seg"), None))
                # OmegaT writes its tags as text. In another tool's memory, `<h1>` is what the sentence is about.
                texts[language] = without_omegat_tags(text) if is_omegat else text
            else:
                surplus += bool(segment_text(next(variant.iterchildren("{*}seg"), None)))
        yield Unit(texts)
    if surplus:
        notes.append(
            message(
                "has segments that repeat a language of their unit or name none, which are left out: %(count)s",
                count=grouped(surplus),
            )
        )
