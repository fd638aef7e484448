"""A patent's page at Google Patents, as a program fetches it or as a browser saves it."""

import re
from collections.abc import Iterator

from lxml import etree

from extraction.languages import language_from_name
from lexicon.formats.documents.scripts import read_with_powers
from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.language_check import likely_language
from lexicon.formats.files.xml import Element
from lexicon.formats.patents import fields, prose
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.records import Patent, SectionKind
from lexicon.messages import grouped, message

# A browser writes its styles before the page's own tags.
_HEAD_BYTES = 2 * limits.MEGABYTE
_MARK = re.compile(rb"""<meta\s[^<>]{0,200}name=["']?citation_patent_(?:publication_|application_)?number""")
_PARTS: tuple[SectionKind, ...] = ("abstract", "claims", "description")
_BLOCKS = ("div", "p", "li", "tr", "heading", "claim", "claim-text", "invention-title")
_ORIGINAL = "google-src-text"
_CLAIM_NUMBER = re.compile(r"^\s*(?:【請求項\d+】|\d{1,4}\s?[.．、](?!\d))\s*")
_PARAGRAPH_NUMBER = re.compile(r"^[【\[]\d{4,5}[】\]]\s*")


def is_patent_page(file: Input) -> bool:
    return (xml.root_name(file) or "").lower() == "html" and bool(_MARK.search(file.head(_HEAD_BYTES)))


def read_page(file: Input) -> Patent:
    text = file.text()
    if text.count("<") > limits.XML_ELEMENTS:
        file.refuse(message("it has more than the limit of %(limit)s elements", limit=grouped(limits.XML_ELEMENTS)))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if "</html>" not in text.lower():
        file.refuse(message("it is a page of Google Patents that is cut short; save it again"))
    return read_with_powers(_read, page)


def _read(page: Element) -> Patent:
    number = _words(page.find(".//title")).partition(" ")[0]
    office = number[:2]
    if us_grant := re.fullmatch(r"US(\d{6,7})([A-Z]\d?)", number):
        # As the USPTO's XML has it, so that the two are one document.
        number = f"US{us_grant[1]:0>8}{us_grant[2]}"
    patent = fields.new_patent(number, "", office)
    patent.date = fields.read_date(_meta(page, "DC.date", "issue") or _meta(page, "DC.date", ""))
    application = _meta(page, "citation_patent_application_number").replace(":", "")
    filing = _filing(application, _meta(page, "DC.date", "dateSubmitted"))
    if filing and filing.country == "WO":
        patent.pct = filing
    else:
        patent.application = filing
    for row in _table(page, "Applications Claiming Priority"):
        priority = _filing(row.get("application number") or row.get("application", ""), row.get("filing date", ""))
        if priority and priority.key not in patent.own_keys | patent.priority_keys:
            patent.priorities.append(priority)
    for row in _table(page, "Also Published As"):
        patent.relatives += next(iter(row.values()), "").split()[:1]
    patent.applicants = [name for name in [_meta(page, "DC.contributor", "assignee")] if name]
    # The page gives CPC, whose symbols are those of the IPC but for section Y and finer groups.
    codes = [*map(_words, page.iterfind(".//*[@itemprop='Code']"))]
    codes += [element.get("data-cpc", "") for element in page.iterfind(".//*[@data-cpc]")]
    patent.ipc = fields.ipc_symbols(codes)
    _add_text(patent, page)
    patent.original_language = fields.first_filing_language(patent)
    return patent


def _add_text(patent: Patent, page: Element) -> None:
    translated = False
    for kind in _PARTS:
        section = next(
            (one for one in page.iter("section") if kind in (one.get("itemprop"), one.get("id"))),
            None,
        )
        for part in [] if section is None else section.findall(".//*[@load-source]"):
            has_original = any(_ORIGINAL in _classes(span) for span in part.iter("span"))
            is_translation = has_original or re.search("transl|google|^mt$", part.get("load-source", ""), re.I)
            translated |= bool(is_translation)
            if is_translation and not has_original:
                continue
            if kind == "claims":
                units = [one for one in part.iter("claim", "div") if one.get("num") and _is_claim(one)]
                texts = [_CLAIM_NUMBER.sub("", prose.join_lines(_paragraphs(one, has_original))) for one in units]
            else:
                units = [one for one in part.iter("div", "p") if one.get("num")]
                texts = [_PARAGRAPH_NUMBER.sub("", text) for text in _paragraphs(part, has_original)]
            # A translated part is labelled with the language that it was translated into.
            label = language_from_name(part.get("lang", ""))
            if has_original:
                label = likely_language(" ".join(texts)) if label in (None, "en") else label
            language = label or (patent.language if patent.language != "en" or not has_original else "und")
            if kind != "abstract":
                counts = patent.claims if kind == "claims" else patent.description_paragraphs
                counts[language] = counts.get(language, 0) + (len(units) or len(texts))
            fields.add_section(patent, kind, language, list(filter(None, texts)))
    patent.language = next(iter(patent.description_paragraphs or patent.claims), patent.language)
    if translated:
        patent.notes.append(message("has a machine translation, which is left out"))
    # The title is translated even where no other part is, as on a page with no text.
    title = " ".join(_meta(page, "DC.title").split())
    if not translated and (likely_language(title) in ("ja", "zh")) == (patent.language[:2] in ("ja", "zh")):
        fields.add_title(patent, patent.language, title)


def _paragraphs(element: Element, original_only: bool) -> list[str]:
    blocks = "".join(_pieces(element, not original_only)).split("\0")
    lines = ([" ".join(line.split()) for line in block.split("\n")] for block in blocks)
    return [text for block in lines if (text := prose.join_lines(filter(None, block)))]


def _pieces(element: Element, is_wanted: bool) -> Iterator[str]:
    is_original = _ORIGINAL in _classes(element)
    is_wanted = is_wanted or is_original
    edge = "\0" if element.tag in _BLOCKS else "\n" if element.tag in ("br", "td") or is_original else ""
    yield edge
    yield (element.text or "") if is_wanted else ""
    for child in element:
        if child.tag not in ("invention-title", "math", "maths", "script", "style", "template", "svg"):
            yield from _pieces(child, is_wanted)
        yield (child.tail or "") if is_wanted else ""
    yield edge


def _is_claim(element: Element) -> bool:
    return element.tag == "claim" or "claim" in _classes(element)


def _table(page: Element, heading: str) -> list[dict[str, str]]:
    """The rows under a heading, by column. A browser's copy builds its tables from `div` and `span`."""
    for title in page.iter("h2", "h3"):
        if _words(title).startswith(heading) and (table := title.getnext()) is not None:
            rows = (row for row in table.iter() if row.tag == "tr" or "tr" in _classes(row))
            cells = [[_words(cell) for cell in row if cell.tag != "template"] for row in rows]
            return [dict(zip(map(str.lower, cells[0]), row, strict=False)) for row in cells[1:]]
    return []


def _filing(number: str, date: str) -> Filing | None:
    """`US13/894,075`, `PCT/US2018/026210`, or `CN201410201865.4A`, where the A says that it is an application."""
    number = number.partition(" ")[0]
    if number.startswith(("PCT", "WO")):
        return fields.filing("WO", number, date)
    return fields.filing(number[:2], number[2:].removesuffix("A"), date)


def _meta(page: Element, name: str, scheme: str | None = None) -> str:
    named = (meta for meta in page.iter("meta") if meta.get("name") == name)
    return next((meta.get("content", "").strip() for meta in named if scheme in (None, meta.get("scheme", ""))), "")


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
