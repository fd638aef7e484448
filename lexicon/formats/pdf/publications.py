"""The sections of a publication in PDF, as the JPO, CNIPA, EPO, USPTO and WIPO lay them out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lexicon.formats.documents.reading import section_named
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.language_check import likely_language
from lexicon.formats.patents import fields
from lexicon.formats.pdf import japanese_sections
from lexicon.formats.pdf.front_pages import FrontPage, find_front_page, squeezed
from lexicon.formats.pdf.layout import Line, lines_of, without_furniture
from lexicon.formats.pdf.pages import Page, first_pages, notes_on, read_pages
from lexicon.formats.pdf.paragraphs import STOPS, LineJoiner, split_paragraphs, starts_paragraph
from lexicon.formats.records import Patent
from lexicon.messages import message

# Matched with all spaces taken out.
_HEADERS = {
    "JP": re.compile(r"(?:\(\d+\))?(?:JP[\dW].{5,30}|特[開表許].{5,15})"),
    "CN": re.compile(r"(?:CN\d{7,9}[A-Z]\d?|权利要求书|说明书(?:附图)?|序列表|(?:第?\d+/\d+页)|\d{1,3})+"),
    "EP": re.compile(r"\d{0,3}(?:EP)?\d{7}[AB]\d\d{0,3}"),
    "US": re.compile(r".{0,70}US[\dO,/]{7,13}[A-Z].{0,20}|\d,\d{3},\d{3}|Page\d"),
    "WO": re.compile(r"WO\d{2,4}/\d{5,6}.{0,60}|.{0,5}PCT/[A-Z]{2}\d+/\d+|SUBSTITUTESHEET.{0,12}"),
}
_PARAGRAPH_NUMBER = re.compile(r"^\s*(?:[\[【]\s?\d[\d ]{0,5}[\]】]|0[\dO]{3}[.\])]?(?= ))\s*")
_CLAIM_NUMBER = re.compile(r"\s*(?:\[(?:請求項|权利要求|Claim) ?(\d+) ?\]|(\d ?\d{0,2}|[lI]) ?[.．、])\s*")
_CLAIMS_PREAMBLE = re.compile(
    r"(?:What is claimed|What (?:I|we) claim|(?:I|We) claim|The invention claimed|Having thus)\b"
)
_CANCELLED = re.compile(r"[\W\d]*cancell?ed\W*", re.IGNORECASE)
_FURTHER_CLAIMS = re.compile(r"(Claims|Patentansprüche|Revendications) (?:for the follow|für folgende|pour l)")
_CLAIMS_LANGUAGES = {"claims": "en", "patentansprüche": "de", "revendications": "fr"}
_FIELD_LABEL = re.compile(
    r"^\W{0,2}?[(\[]5[47][)\]]\s*(?:(?:Title|Titre|Bezeichnung|Abstract|Abrégé|Zusammenfassung|発明の名称|要約) ?[:：]"
    r"|ABSTRACT|发明名称[:：]?|实用新型名称|摘要[:：]?)?\s*"
)
_AFTER_ABSTRACT = re.compile(r"\d+Claims?,|权利要求书\d|\[Continued|Note:|PrintedbyJouve|Processedby")
_APPENDIX = re.compile(
    r"REFERENCESCITEDINTHEDESC|INDERBESCHREIBUNGAUFGEF|RÉFÉRENCESCITÉESDANS|INTERNATIONALSEARCHREPORT"
    r"|EUROPEANSEARCHREPORT|A\.CLASSIFICATIONOFSUBJECT"
)


def front_page_of(file: Input) -> Patent | None:
    """The bibliographic data, or None if the file is no publication."""
    front = find_front_page(first_pages(file))
    return front.patent if front else None


def read_publication(file: Input) -> Patent:
    printed = read_pages(file)
    front = find_front_page(printed) or file.refuse(message("it is a PDF file, but no patent office's publication"))
    pages = without_furniture(printed[front.page.number - 1 :], _HEADERS[front.office])
    readers = {"JP": japanese_sections.add_sections, "CN": _add_chinese_sections}
    used = [line.page for line in readers.get(front.office, _add_western_sections)(front, pages)]
    # Pictures after the text are the drawings.
    front.patent.notes += notes_on(printed[min(used) : max(used)] if used else printed)
    return front.patent


def _add_chinese_sections(front: FrontPage, pages: Sequence[Page]) -> list[Line]:
    """Each page's header names its section."""
    claims = lines_of([page for page in pages if "权利要求书" in squeezed(page.header)], columns=False)
    text = lines_of([page for page in pages if re.search("说明书(?!附图)", squeezed(page.header))], columns=False)
    joiner = LineJoiner([*front.fields["57"], *claims, *text])
    title = _field_text(front.fields["54"], joiner)
    fields.add_title(front.patent, "zh", title)
    _add_abstract(front, joiner)
    _add_claims(front.patent, "zh", claims, joiner)
    _add_description(front.patent, text, joiner, title)
    return claims + text


def _add_western_sections(front: FrontPage, pages: Sequence[Page]) -> list[Line]:
    patent = front.patent
    lines = lines_of(_body_pages(front.office, pages[1:]), columns=front.office != "WO")
    joiner = LineJoiner(lines)
    if front.office == "WO":
        patent.language = likely_language(" ".join(line.text for line in lines)) or "und"
    titles = _titles(front, joiner)
    for language, title in titles.items():
        fields.add_title(patent, language, title)
    _add_abstract(front, joiner)
    starts = _claim_set_starts(front.office, lines)
    _add_description(patent, lines[: min(starts, default=len(lines))], joiner, titles.get(patent.language, ""))
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        heading = lines[start].text.split()[0].lower()
        language = _CLAIMS_LANGUAGES.get(heading, patent.language) if front.office == "EP" else patent.language
        _add_claims(patent, language, lines[start:end], joiner)
    return [line for line in lines if len(line.text) > 40]


def _body_pages(office: str, pages: Sequence[Page]) -> list[Page]:
    """Without the rest of the front page, the USPTO's drawings, search reports and lists of references."""
    body: list[Page] = []
    for page in pages:
        text = squeezed(page.text)
        if office == "US" and re.search(r"Sheet\d+of\d|Page\d", squeezed(page.header) + text[:80]):
            continue
        if body and _APPENDIX.search(text[:300]):
            break
        if office == "WO" and not body and re.search(r"ARIPO|OAPI|Published:|Rule4\.17|Art\.21|添付公開書類", text):
            continue
        body.append(page)
    return body


def _claim_set_starts(office: str, lines: Sequence[Line]) -> list[int]:
    headings = [
        index
        for index, line in enumerate(lines)
        if (section_named(line.text) == "claims" and not line.text[0].islower() and not line.text.endswith("."))
        or _FURTHER_CLAIMS.match(line.text)
        or _CLAIMS_PREAMBLE.match(line.text)
    ]
    headings = [index for index in headings if any(_claim_number(line) == 1 for line in lines[index + 1 : index + 6])]
    if headings:
        return headings if office == "EP" else headings[:1]
    # A US application may print its claims with no word before them.
    return [index for index, line in enumerate(lines) if _claim_number(line) == 1 and line.indent > 0.3][-1:]


def _titles(front: FrontPage, joiner: LineJoiner) -> dict[str, str]:
    lines, language = front.fields["54"], front.patent.language
    if front.office == "US":
        return {language: _field_text(lines, joiner)}
    if front.office == "WO":
        titles = [_field_text(split_paragraphs(part)[0], joiner) for part in _parts(lines, "(54)")]
        return {language: titles[0 if language == "en" else -1]} if titles else {}
    # A European grant has its title in the language of the proceedings, and then in the other two.
    groups = [[line] for line in lines[:1]]
    for line in lines[1:]:
        if line.after_gap or groups[-1][-1].room > line.first_word + 1:
            groups.append([])
        groups[-1].append(line)
    languages = [language, *(code for code in ("de", "en", "fr") if code != language)]
    titles = [_field_text(group, joiner) for group in groups]
    return dict(zip(languages, titles if len(titles) == 3 else titles[:1], strict=False))


def _parts(lines: Sequence[Line], code: str) -> list[list[Line]]:
    """WIPO prints a field once for each language."""
    parts: list[list[Line]] = []
    for line in lines:
        if not parts or code in line.text[:6]:
            parts.append([])
        parts[-1].append(line)
    return parts


def _add_abstract(front: FrontPage, joiner: LineJoiner) -> None:
    for part in _parts(front.fields["57"], "(57)"):
        end = next((index for index, line in enumerate(part) if _AFTER_ABSTRACT.match(squeezed(line.text))), len(part))
        # What follows its last full stop is the lettering of the drawing.
        end = max((index + 1 for index, line in enumerate(part[:end]) if line.text.endswith(STOPS)), default=0)
        if text := _field_text([line for line in part[:end] if len(line.text) > 1], joiner):
            language = likely_language(text) if front.office == "WO" else None
            fields.add_section(front.patent, "abstract", language or front.patent.language, [text])


def _field_text(lines: Sequence[Line], joiner: LineJoiner) -> str:
    lines = [replace(line, text=_FIELD_LABEL.sub("", line.text)) for line in lines]
    return joiner.join(line for line in lines if line.text)


def _add_description(patent: Patent, lines: Sequence[Line], joiner: LineJoiner, title: str) -> None:
    texts = [joiner.join(group) for group in split_paragraphs(lines)]
    heading = next((index for index, text in enumerate(texts) if section_named(text) == "description"), None)
    # The EPO's front page may run on to a second, before the heading.
    if heading is not None and not any(map(_PARAGRAPH_NUMBER.match, texts[:heading])) and heading < 40:
        texts = texts[heading + 1 :]
    if texts and squeezed(texts[0]).casefold() == squeezed(title).casefold():
        del texts[0]
    paragraphs = [text for text in (_PARAGRAPH_NUMBER.sub("", text) for text in texts) if text]
    if paragraphs:
        numbered = sum(bool(_PARAGRAPH_NUMBER.match(text)) for text in texts)
        patent.description_paragraphs[patent.language] = numbered or len(paragraphs)
        fields.add_section(patent, "description", patent.language, paragraphs)


def _add_claims(patent: Patent, language: str, lines: Sequence[Line], joiner: LineJoiner) -> None:
    claims: list[list[Line]] = []
    last = 0
    for before, line in zip([None, *lines], lines, strict=False):
        number = _claim_number(line) or 0
        after_stop = before is None or before.text.rstrip().endswith((*STOPS, "canceled)"))
        # OCR may have lost a number, and an amendment may have cancelled many.
        is_next = number == last + 1 and (before is None or not claims or starts_paragraph(before, line))
        if is_next or (after_stop and last < number < last + 100):
            claims.append([replace(line, text=_CLAIM_NUMBER.sub("", line.text, 1))])
            last = number
        elif claims:
            claims[-1].append(line)
    if not claims:
        return
    # A claim is one sentence. What follows the last is an ornament, or the lettering of the drawings.
    final = claims[-1]
    for index, line in enumerate(final[:-1]):
        if line.text.endswith(STOPS) and (starts_paragraph(line, final[index + 1]) or line.room > 2):
            del final[index + 1 :]
            break
    patent.claims[language] = patent.claims.get(language, 0) + len(claims)
    texts = (joiner.join(line for line in claim if line.text) for claim in claims)
    fields.add_section(patent, "claims", language, [text for text in texts if text and not _CANCELLED.fullmatch(text)])


def _claim_number(line: Line) -> int | None:
    match = _CLAIM_NUMBER.match(line.text)
    return int(re.sub("[lI]", "1", (match[1] or match[2]).replace(" ", ""))) if match else None
