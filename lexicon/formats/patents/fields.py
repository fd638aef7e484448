"""What the offices' vocabularies share. Paths are by local name, so that a new namespace version changes nothing."""

import datetime
import re
from collections.abc import Iterable

from extraction.languages import language_from_name
from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.patents.prose import claim_text, one_line, paragraphs
from lexicon.formats.records import Patent, Section, SectionKind
from lexicon.messages import message

AMENDMENTS_NOTE = message("has amendments, which are left out")
_OFFICE_LANGUAGES = {"JP": "ja", "CN": "zh", "TW": "zh-TW", "KR": "ko", "US": "en", "GB": "en", "DE": "de", "FR": "fr"}
_IPC = re.compile(r"([A-H])\s*(\d\d)\s*([A-Z])\s*(\d{1,4})\s*/\s*(\d{2,6})")


def find_all(element: Element | None, path: str) -> list[Element]:
    return [] if element is None else element.findall(re.sub(r"(^|/)(?=\w)", r"\1{*}", path))


def find(element: Element | None, path: str) -> Element | None:
    return next(iter(find_all(element, path)), None)


def text_at(element: Element | None, path: str) -> str:
    return one_line(find(element, path))


def texts_at(element: Element | None, path: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(one_line, find_all(element, path)))))


def read_date(text: str | None) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat((text or "").strip()[:10])
    except ValueError:
        return None


def language_of(element: Element | None, default: str) -> str:
    return (element is not None and language_from_name(element.get("lang", ""))) or default


def ipc_symbols(texts: Iterable[str]) -> list[str]:
    """`H01L  21/301  20060101AFI`, `5C 07H  21/00` and `G06F015/00` all in the form `H01L 21/301`."""
    matches = filter(None, map(_IPC.search, texts))
    return list(dict.fromkeys(f"{match[1]}{match[2]}{match[3]} {int(match[4])}/{match[5]}" for match in matches))


def filing(country: str, number: str, date: str) -> Filing | None:
    return Filing(country, number, read_date(date)) if number else None


def st36_filing(element: Element | None, country: str = "") -> Filing | None:
    return filing(country or text_at(element, "country"), text_at(element, "doc-number"), text_at(element, "date"))


def st36_patent(about: Element | None, number: str, date: str, office: str) -> Patent:
    """The bibliographic data that WIPO's ST.36 names alike in Japan, China and the United States."""
    patent = new_patent(number, date, office)
    patent.application = st36_filing(find(about, "application-reference/document-id"), office)
    patent.pct = st36_filing(find(about, "pct-or-regional-filing-data/document-id"), "WO")
    patent.priorities = list(filter(None, map(st36_filing, find_all(about, "priority-claims/priority-claim"))))
    for parent in find_all(about, "related-documents//parent-doc") + find_all(
        about, "us-related-documents//parent-doc"
    ):
        if found := st36_filing(find(parent, "document-id"), office):
            patent.parents.append(found)
    add_title(patent, patent.language, one_line(find(about, "invention-title"), office))
    return patent


def new_patent(number: str, date: str, office: str) -> Patent:
    return Patent(re.sub(r"\s", "", number), read_date(date), _OFFICE_LANGUAGES.get(office, "en"), "")


def first_filing_language(patent: Patent) -> str:
    """Most offices do not state the original language, so go by where the invention was first filed."""
    if patent.priorities:
        country = min(patent.priorities, key=lambda priority: priority.date or datetime.date.max).country
    elif patent.pct:
        country = patent.pct.number.removeprefix("PCT/")[:2]
    else:
        return patent.language
    return _OFFICE_LANGUAGES.get(country, "")


def add_title(patent: Patent, language: str, title: str) -> None:
    add_section(patent, "title", language, [title] if title else [])


def add_text(patent: Patent, body: Element | None, names: tuple[str, str, str, str]) -> None:
    """Read abstracts, claims and descriptions directly under `body`, since amendments repeat them deeper down."""
    abstract_name, claims_name, description_name, paragraph_name = names
    office = patent.number[:2]
    if any(local_name(part).lower().replace("-", "").startswith("writtenamendment") for part in find_all(body, "*")):
        patent.notes.append(AMENDMENTS_NOTE)
    for abstract in find_all(body, abstract_name):
        add_section(patent, "abstract", language_of(abstract, patent.language), paragraphs([abstract], office))
    for claim_set in find_all(body, claims_name):
        language = language_of(claim_set, patent.language)
        claims = find_all(claim_set, claims_name.removesuffix("s"))
        patent.claims[language] = patent.claims.get(language, 0) + len(claims)
        add_section(patent, "claims", language, [text for claim in claims if (text := claim_text(claim, office))])
    for description in find_all(body, description_name):
        language = language_of(description, patent.language)
        count = len(find_all(description, f".//{paragraph_name}"))
        patent.description_paragraphs[language] = patent.description_paragraphs.get(language, 0) + count
        add_section(patent, "description", language, paragraphs([description], office))


def add_st36_text(patent: Patent, body: Element | None) -> None:
    add_text(patent, body, ("abstract", "claims", "description", "p"))


def add_section(patent: Patent, kind: SectionKind, language: str, texts: list[str]) -> None:
    """One section per kind and language: an EP grant can have further claim sets for some of its states."""
    for section in patent.sections:
        if (section.kind, section.language) == (kind, language):
            section.paragraphs.extend(texts)
            return
    if texts:
        patent.sections.append(Section(kind, language, texts))
