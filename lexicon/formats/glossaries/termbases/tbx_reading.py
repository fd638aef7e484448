"""Reading TBX of any version and dialect, valid or not."""

from collections.abc import Iterator

from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.records import CREATOR, Glossary, GlossaryTerm
from lexicon.formats.glossaries.termbases.fields import Field, kind_of, language_code, read_field, refuse_if_nested
from lexicon.formats.glossaries.termbases.tbx import BASIC_CATEGORIES, OWN_ID, TBX
from lexicon.formats.glossaries.vocabulary import field_named, usage_named
from lexicon.messages import message

_ENTRIES = ("conceptEntry", "termEntry")
_LANGUAGES = ("langSec", "langSet")
_TERMS = ("termSec", "tig", "ntig")
_CORE_TAGS = {*BASIC_CATEGORIES.values(), "adminNote", "descripNote", "date", "note", "term", "termComp"}
# TBX-Min of 2013 and the Min module's first edition name these elements so.
_OTHER_CATEGORIES = {"usageStatus": "termNote", "termStatus": "termNote"}


def read_tbx(file: Input, glossary: Glossary) -> Iterator[None]:
    """Fill the glossary, pausing after each entry."""
    reader = _Reader(glossary, unwrap=CREATOR.encode() not in file.head(1024))
    for node in xml.iter_elements(file, *_ENTRIES, "refObject"):
        refuse_if_nested(file, node, *_ENTRIES)
        if xml.local_name(node) == "refObject":
            reader.read_referent(node)
        else:
            reader.read_entry(node)
            yield


class _Reader:
    def __init__(self, glossary: Glossary, unwrap: bool) -> None:
        self._glossary = glossary
        self._unwrap = unwrap
        self._pointers: dict[str, list[Field]] = {}

    def read_entry(self, node: xml.Element) -> None:
        fields: list[Field] = []
        languages: dict[str, list[Field]] = {}
        terms: list[GlossaryTerm] = []
        for child in node:
            if xml.local_name(child) not in _LANGUAGES:
                fields.append(self._field(child))
                continue
            language = language_code(child.get(xml.XML_LANG), child.get("lang"))
            for part in child:
                if xml.local_name(part) in _TERMS:
                    terms += self._terms(part, language)
                else:
                    languages.setdefault(language, []).append(self._field(part))
        TBX.add_entry(
            self._glossary,
            message("line %(number)s", number=node.sourceline),
            _foreign_id(node),
            fields,
            languages,
            terms,
        )

    def read_referent(self, node: xml.Element) -> None:
        """The back matter describes the people whom fields point to. Each such field takes its own copy."""
        section = node.getparent()
        items = [read_field(item, self._unwrap) for item in node.iter("{*}item")]
        for field in self._pointers.pop(node.get("id", ""), []) if items and section is not None else []:
            field["referent"] = {"type": section.get("type", "") if section is not None else "", "items": items}

    def _terms(self, node: xml.Element, language: str) -> list[GlossaryTerm]:
        parts = [part for child in node for part in (child if xml.local_name(child) == "termGrp" else [child])]
        fields = [self._field(part) for part in parts]
        texts = [field for field in fields if field["tag"] == "term"]
        about = [field for field in fields if field["tag"] != "term"]
        if len(texts) > 1:
            self._glossary.warnings[message("several terms share one term section, and each was given its fields")] += 1
        for field in about:
            if field_named(kind_of(field)) == "usage" and not usage_named(field["text"]):
                self._glossary.warnings[
                    message("the usage “%(text)s” was not understood, and is only kept", text=field["text"][:40])
                ] += 1
        identifier = _foreign_id(node)
        return [TBX.read_term(language, text, about, identifier) for text in texts] or [GlossaryTerm(language, "")]

    def _field(self, node: xml.Element) -> Field:
        if xml.local_name(node) == "termCompList":
            parts = [read_field(part, self._unwrap) for part in node.iter("{*}termComp")]
            text = " | ".join(part["text"] for part in parts)
            return {"tag": "termCompList", "text": text, "attributes": {"type": node.get("type", "")}, "details": parts}
        return self._in_core_style(read_field(node, self._unwrap))

    def _in_core_style(self, field: Field) -> Field:
        """In the DCT style a data category is an element: <basic:definition> for <descrip type="definition">."""
        if (name := field["tag"]) not in _CORE_TAGS:
            field["tag"] = BASIC_CATEGORIES.get(name) or _OTHER_CATEGORIES.get(name, "descrip")
            field["attributes"] = {"type": name, **field.get("attributes", {})}
            if name not in BASIC_CATEGORIES and name not in _OTHER_CATEGORIES:
                self._glossary.warnings[
                    message("<%(name)s> is not part of TBX-Basic, and is kept as a <descrip>", name=name[:40])
                ] += 1
        if field["tag"] != "xref" and (target := field.get("attributes", {}).get("target")):
            self._pointers.setdefault(target, []).append(field)
        for detail in field.get("details", []):
            self._in_core_style(detail)
        return field


def _foreign_id(node: xml.Element) -> str:
    identifier = node.get("id", "")
    return "" if identifier.startswith(OWN_ID) else identifier
