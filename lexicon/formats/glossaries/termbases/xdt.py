"""MultiTerm's termbase definition (XDT), which declares the languages and fields that a MultiTerm XML file uses.

It says everything twice: as the tree that MultiTerm's wizard shows, and as the schema that entries are checked against.
"""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import count
from typing import IO, TypeAlias

from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.xml_writing import DECLARATION, element, escape
from lexicon.formats.glossaries.records import CREATOR, GlossaryEntry
from lexicon.formats.glossaries.termbases.multiterm import write_multiterm
from lexicon.messages import Text

# Descriptive fields by name, each with those nested in it.
_Fields: TypeAlias = dict[str, "_Fields"]

_LEVELS = {"conceptGrp": ("Entry level", 0), "languageGrp": ("Index level", 2), "termGrp": ("Term level", 3)}
_DATA_TYPES = "urn:schemas-microsoft-com:datatypes"
_ONE, _OPTIONAL, _ANY, _SOME = ("1", "1"), ("0", "1"), ("0", "*"), ("1", "*")


def write_with_definition(stream: IO[bytes], entries: Sequence[GlossaryEntry]) -> list[Text]:
    """A ZIP file of both. Its members have no dates, so the same entries give the same bytes."""
    with tempfile.TemporaryFile() as termbase, zipfile.ZipFile(stream, "w") as archive:
        warnings = write_multiterm(termbase, entries)

        def rewound() -> nullcontext[IO[bytes]]:
            termbase.seek(0)
            return nullcontext(termbase)

        archive.writestr(_member("termbase.xdt"), definition_of(Input("termbase.xml", rewound)))
        with rewound() as source, archive.open(_member("termbase.xml"), "w") as member:
            shutil.copyfileobj(source, member)
    return warnings


def is_ours(definition: Input) -> bool:
    return CREATOR.encode() in definition.read()


def definition_of(termbase: Input) -> bytes:
    """It is read off the exported file, so it cannot lack a field that was kept from an import."""
    languages: dict[str, str] = {}
    levels: _Fields = {level: {} for level in _LEVELS}
    for entry in xml.iter_elements(termbase, "conceptGrp"):
        languages |= {index.get("type", ""): index.get("lang", "") for index in entry.iter("language")}
        for group in entry.iter(*_LEVELS):
            _collect(group, levels[xml.local_name(group)])
    indexes = [element("language", "", {"type": name, "lang": code}) for name, code in languages.items()]

    def sample(term: str) -> str:
        groups = (index + element("termGrp", element("term", term)) for index in indexes)
        content = element("system", "1", {"type": "entryClass"}) + "".join(element("languageGrp", g) for g in groups)
        return element("conceptGrp", (element("concept", "1") if term else "") + content)

    parts = [element("Object", _wizard(languages, levels)), element("Schema", _Schema(languages, levels).written())]
    parts += [element("EmptyEntry", sample("")), *(element(tag, sample("term")) for tag in ("DummyEntry", "FullEntry"))]
    return (DECLARATION + element("Output", "\n".join(parts)) + "\n").encode()


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return member


def _collect(group: xml.Element, fields: _Fields) -> None:
    for inner in group.iterchildren("descripGrp"):
        if (field := inner.find("descrip")) is not None and (name := field.get("type")):
            _collect(inner, fields.setdefault(name, {}))


def _names(fields: _Fields) -> Iterator[str]:
    for name, nested in fields.items():
        yield name
        yield from _names(nested)


def _typed(tag: str, kind: str, value: object) -> str:
    return element(tag, escape(str(value)), {"xmlns:dt": _DATA_TYPES, "dt:dt": kind})


def _node(name: str, kind: int, fields: _Fields, below: str = "") -> str:
    flags = {"Mandatory": int(kind != 1), "Multiply": 1, "Readonly": 0}
    parts = [_typed("TextChild", "string", name), _typed("NodeType", "i4", kind)]
    parts += [*(_typed(tag, "boolean", flag) for tag, flag in flags.items()), "<labels/><description/>", below]
    parts += [_node(field, 1, nested) for field, nested in fields.items()]
    return element("Node", "".join(parts), {"ID": "0"})


def _wizard(languages: dict[str, str], levels: _Fields) -> str:
    """Every field is free text, which takes any value that an entry has."""
    tree = ""
    for level, (name, kind) in reversed(_LEVELS.items()):
        tree = _node(name, kind, levels[level], tree)
    indexes = (
        element("ItemLocale", escape(code)) + element("ItemText", escape(name)) + element("IsTargetOnly", "false")
        for name, code in languages.items()
    )
    structure = element("Structure", element("Type", "Text") + element("History", "F"))
    names = dict.fromkeys(name for fields in levels.values() for name in _names(fields))
    fields = (element("Node", _typed("TextChild", "string", name) + structure, {"ID": "0"}) for name in names)
    parts = [element("Tree", tree), element("Languages", "".join(indexes))]
    parts += [element("TerminologyFields", "".join(fields)), _typed("Option", "i4", 2)]
    parts += [_typed(tag, "boolean", 0) for tag in ("CaseSensitive", "IgnoreNonAlpha")]
    parts += [element("TermbaseDescription", CREATOR), "<CopyrightText/><SplashImage/><IconFile/><RefInfo/>"]
    return "".join(parts)


def _occurring(*levels: tuple[str, str]) -> str:
    counts = "".join(element("Level", "", {"minOccurs": least, "maxOccurs": most}) for least, most in levels)
    # The format spells it so.
    return "<description/>" + (element("Occurences", counts) if counts else "")


def _attribute(name: str, kind: str, values: str, *levels: tuple[str, str]) -> str:
    about = {"name": name, "type": kind} | ({} if kind == "string" else {"values": values})
    return element("AttributeType", _occurring(*levels), about)


class _Schema:
    """Element types are numbered in the order of the document, so each is opened before its children are made."""

    def __init__(self, languages: dict[str, str], levels: _Fields) -> None:
        self._languages, self._levels = languages, levels
        self._numbers = count(1)

    def written(self) -> str:
        end = "</ElementType>"
        names = _attribute("type", "languages", "|".join(self._languages), _ONE, _ANY)
        codes = _attribute("lang", "locales", "|".join(self._languages.values()), _ONE, _ANY)
        parts = [
            self._open("mtf", "eltOnly"),
            self._open("conceptGrp", "eltOnly", _SOME),
            self._open("concept", "textOnly", _ONE, type="ui4") + end,
            self._open("system", "textOnly", _OPTIONAL, type="ui4") + end,
            self._history(),
            self._open("languageGrp", "eltOnly", _ANY),
            self._open("language", "empty", _ONE) + names + codes + end,
            self._open("termGrp", "eltOnly", _SOME, readOnly="no"),
            self._open("term", "textOnly", _ONE, type="string") + end,
            self._history(),
            *(self._fields(self._levels[level]) + end for level in reversed(_LEVELS)),
            end,
        ]
        return element("Schema", "".join(parts), {"name": "Termbase Definition"})

    def _open(self, name: str, content: str, *levels: tuple[str, str], **more: str) -> str:
        about = {"ID": str(next(self._numbers)), "name": name, "content": content, "order": "many", **more}
        return element("ElementType", _occurring(*levels), about).removesuffix("</ElementType>")

    def _history(self) -> str:
        kinds = _attribute("type", "enumeration", "origination|modification", _ONE)
        return (
            f"{self._open('transacGrp', 'eltOnly', _ANY)}"
            f"{self._open('transac', 'textOnly', _ONE, _ANY, type='string')}{kinds}</ElementType>"
            f"{self._open('date', 'textOnly', _ONE, _ANY, type='date')}</ElementType></ElementType>"
        )

    def _fields(self, fields: _Fields) -> str:
        links = "".join(_attribute(link, "string", "", _ONE, _ANY) for link in ("Tlink", "Ulink", "Clink"))
        return "".join(
            f"{self._open('descripGrp', 'eltOnly', _SOME, history='F')}"
            f"{self._open('descrip', 'mixed', _ONE, type='string')}"
            f"{_attribute('type', 'enumeration', name, _ONE, _ONE, _ANY)}"
            f"{self._open('xref', 'textOnly', _ANY, type='string')}{links}</ElementType></ElementType>"
            f"{self._fields(nested)}</ElementType>"
            for name, nested in fields.items()
        )
