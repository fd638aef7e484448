"""Writing TBX that is valid, whatever the fields that were kept from an import."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import IO, Any, NamedTuple
from urllib.parse import quote

from lexicon.errors import UserError
from lexicon.formats.files.xml_writing import DECLARATION, element, encoded, escape
from lexicon.formats.glossaries.records import CREATOR, GlossaryEntry, GlossaryTerm
from lexicon.formats.glossaries.termbases.fields import Field, kind_of, new_field
from lexicon.formats.glossaries.termbases.tbx import BASIC_CATEGORIES, OWN_ID, TBX
from lexicon.messages import Text, message


class _Names(NamedTuple):
    root: str
    entry: str
    language: str
    term: str
    referents: str


_V3 = _Names("tbx", "conceptEntry", "langSec", "termSec", "refObjectSec")
_V2008 = _Names("martif", "termEntry", "langSet", "tig", "refObjectList")

_LINKS = {"note", "ref", "xref"}
_ANYWHERE = {"admin", "descrip", "transac", *_LINKS}
_DETAILS = {
    "admin": {"adminNote", *_LINKS},
    "descrip": {"admin", "descripNote", "transac", *_LINKS},
    "termNote": {"admin", "transac", *_LINKS},
    "transac": {"date", "transacNote", *_LINKS},
}
_WITH_INLINE_MARKUP = {"admin", "descrip", "note", "term", "termNote"}
_HIGHLIGHTS = {"entailedTerm", "hotkey", "italics", "bold", "superscript", "subscript", "math"}
_SCHEMA_DATE = re.compile(r"[\d-]+(T[\d:.]+([+-]((0\d|1[0-3]):\d\d|14:00))?)?")
_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_LANGUAGE_TAG = re.compile(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")
# What XML Schema takes for a URI: a scheme with or without a host, or neither, then at most one fragment.
_URI_START = r"[A-Za-z][\w+.-]*:(?://[\w.-]*(?::\d{1,5})?(?![^/?#])|(?!//)(?=[^#]))|(?!//|[^/?#]*:)"
_URI_TEXT = r"(?:[^%#\[\]]|%[0-9A-Fa-f]{2})*"
_URI = re.compile(f"(?:{_URI_START}){_URI_TEXT}(?:#{_URI_TEXT})?", re.ASCII)


def write_tbx(stream: IO[bytes], entries: Sequence[GlossaryEntry], *, v3: bool) -> list[Text]:
    if not entries:
        raise UserError(message("There are no entries to export, and a TBX file has to hold at least one."))
    warnings: list[Text] = []
    writer = _Writer(entries, v3)
    stream.write(writer.opening(entries[0].terms[0].language).encode())
    for number, entry in enumerate(entries, 1):
        stream.write(encoded(writer.entry(entry, number), entry.title, warnings))
    stream.write(encoded(writer.closing(), message("The back matter"), warnings))
    return warnings


class _Writer:
    def __init__(self, entries: Sequence[GlossaryEntry], v3: bool) -> None:
        self._v3 = v3
        self._names = _V3 if v3 else _V2008
        self._referents: dict[str, dict[str, Any]] = {}
        self._basic = True
        ids: Counter[str] = Counter()
        for entry in entries:
            for kept in filter(None, [TBX.kept(entry), *map(TBX.kept, entry.terms)]):
                ids[kept.get("id", "")] += 1
                for fields in (kept.get("fields", []), *kept.get("languages", {}).values()):
                    self._survey(fields, ids)
        # Two imports may have used the same id, and then neither it nor what points to it can be trusted.
        self._ids = {name for name, count in ids.items() if count == 1 and _XML_NAME.fullmatch(name)}

    def _survey(self, fields: list[Field], ids: Counter[str]) -> None:
        for field in fields:
            if field["tag"] not in ("note", "date") and BASIC_CATEGORIES.get(kind_of(field)) != field["tag"]:
                self._basic = False
            if (
                "referent" in field
                and self._referents.get(target := field["attributes"]["target"]) != field["referent"]
            ):
                self._referents[target] = field["referent"]
                ids[target] += 1
            self._survey(field.get("details", []), ids)

    def opening(self, language: str) -> str:
        root = self._names.root
        header = f"<fileDesc><sourceDesc><p>{CREATOR}</p></sourceDesc></fileDesc>"
        if self._v3:
            dialect = "TBX-Basic" if self._basic else "TBX-Core"
            start = f'<tbx xmlns="urn:iso:std:iso:30042:ed-2" style="dca" type="{dialect}" xml:lang="{language}">'
        else:
            dialect, constraints = ("TBX-Basic", "TBXBasicXCSV02.xcs") if self._basic else ("TBX", "TBXXCSV02.xcs")
            start = f'<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n<martif type="{dialect}" xml:lang="{language}">'
            header += f'<encodingDesc><p type="XCSURI">{constraints}</p></encodingDesc>'
        return f"{DECLARATION}{start}\n<{root}Header>{header}</{root}Header>\n<text>\n<body>\n"

    def closing(self) -> str:
        sections: dict[str, str] = {}
        for name, referent in self._referents.items():
            if name in self._ids:
                items = (element("item", escape(item["text"]), _type(item)) for item in referent["items"])
                written = element("refObject", "".join(items), {"id": name})
                sections[referent["type"]] = sections.get(referent["type"], "") + f"{written}\n"
        back = "".join(element(self._names.referents, objects, {"type": kind}) for kind, objects in sections.items())
        return "</body>\n" + (f"<back>{back}</back>\n" if back else "") + f"</text>\n</{self._names.root}>\n"

    def entry(self, entry: GlossaryEntry, number: int) -> str:
        parts = [self._fields(TBX.entry_fields(entry), _ANYWHERE)]
        for language, terms in entry.by_language().items():
            content = self._fields(TBX.language_fields(entry, language), _ANYWHERE) + "".join(map(self._term, terms))
            parts.append("\n  " + element(self._names.language, content, {"xml:lang": language}))
        attributes = self._id(entry) or {"id": f"{OWN_ID}{number}"}
        return element(self._names.entry, "".join(parts) + "\n", attributes) + "\n"

    def _id(self, owner: GlossaryEntry | GlossaryTerm) -> dict[str, str]:
        name = TBX.kept(owner).get("id")
        return {"id": name} if name in self._ids else {}

    def _term(self, term: GlossaryTerm) -> str:
        text, fields = TBX.term_fields(term)
        notes = [field for field in fields if field["tag"] == "termNote" and kind_of(field)]
        lists = [field for field in fields if field["tag"] == "termCompList" and kind_of(field)]
        rest = self._fields([field for field in fields if field not in notes and field not in lists], _ANYWHERE)
        head = element("term", self._content(text)) + self._fields(notes, {"termNote"})
        if self._v3:
            head += self._fields([new_field("termNote", kind_of(one), one["text"]) for one in lists], {"termNote"})
        elif lists or any("details" in note for note in notes):
            # Only the long form of a term section has room for these.
            for one in lists:
                parts = "".join(element("termComp", escape(part["text"])) for part in one.get("details", []))
                head += element("termCompList", parts, {"type": kind_of(one)}) if parts else ""
            return element("ntig", element("termGrp", head) + rest, self._id(term))
        return element(self._names.term, head + rest, self._id(term))

    def _fields(self, fields: list[Field], allowed: set[str]) -> str:
        return "".join(part for field in fields for part in self._field(field, allowed))

    def _field(self, field: Field, allowed: set[str]) -> Iterator[str]:
        tag, kind, details = field["tag"], kind_of(field), field.get("details", [])
        if tag == "date" and tag in allowed and (moment := _schema_date(field["text"]) if self._v3 else field["text"]):
            yield element("date", escape(moment))
        elif tag in allowed and tag != "date" and (kind or tag == "note"):
            written = element(tag, self._content(field), self._attributes(field))
            if tag == "transac" or (details and tag in _DETAILS):
                written, details = element(f"{tag}Grp", written + self._fields(details, _DETAILS[tag])), []
            yield written
        else:
            # It stood where the schema does not allow it, or lacked what the schema demands. A note may stand anywhere.
            yield element("note", escape(f"{kind or tag}: {field['text']}"))
        if tag != "date" and details:
            yield self._fields(details, allowed)

    def _attributes(self, field: Field) -> dict[str, str]:
        given, tag = field.get("attributes", {}), field["tag"]
        if tag == "xref":
            address = given.get("target", "")
            valid = not self._v3 or _URI.fullmatch(address)
            return {"type": given["type"], "target": address if valid else quote(address, safe="")}
        attributes = {} if tag == "note" else {name: given[name] for name in ("type", "datatype") if name in given}
        if tag != "note" and given.get("target") in self._ids:
            attributes["target"] = given["target"]
        if _LANGUAGE_TAG.fullmatch(given.get("xml:lang", "")):
            attributes["xml:lang"] = given["xml:lang"]
        return attributes

    def _content(self, field: Field) -> str:
        runs = field.get("runs", [])
        inline = [run for run in runs if not isinstance(run, str)]
        tags = ("hi",) if field["tag"] == "term" else ("hi", "foreign")
        if field["tag"] not in _WITH_INLINE_MARKUP or not inline or any(run["tag"] not in tags for run in inline):
            return escape(field["text"])
        return "".join(escape(run) if isinstance(run, str) else self._inline(run) for run in runs)

    def _inline(self, run: Field) -> str:
        given = run.get("attributes", {})
        valid = {"type": _HIGHLIGHTS, "target": self._ids} if run["tag"] == "hi" else {}
        attributes = {name: value for name, value in given.items() if value in valid.get(name, ())}
        if run["tag"] == "foreign" and _LANGUAGE_TAG.fullmatch(given.get("xml:lang", "")):
            attributes["xml:lang"] = given["xml:lang"]
        return element(run["tag"], escape(run["text"]), attributes)


def _type(field: Field) -> dict[str, str]:
    return {"type": kind} if (kind := kind_of(field)) else {}


def _schema_date(text: str) -> str:
    """As XML Schema spells it, which 20010507T10:57:25Z is not. Empty if it is no date."""
    try:
        written = (datetime if len(text) > len("2001-05-07") else date).fromisoformat(text).isoformat()
    except ValueError:
        return ""
    return written if _SCHEMA_DATE.fullmatch(written) else ""
