"""Which publication a PDF file is, and the filings on its front page. Fields go by their INID codes (WIPO ST.9)."""

import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.languages import language_from_name
from lexicon.formats.patents import fields
from lexicon.formats.patents.numbers import Filing, publication_key
from lexicon.formats.pdf.layout import Line, lines_of
from lexicon.formats.pdf.pages import Page
from lexicon.formats.records import Patent

Fields = dict[str, list[Line]]

# The number, and what only that office's front page says. Both are matched with all spaces taken out.
_OFFICES = {
    "JP": (
        r"JP((?:WO)?\d{4}[-/]\d{1,6}|\d{7})([ABUY]\d??)(?=\d{4}\.\d)",
        r"【(?:要約|.{0,8}請求の範囲)】|\(19\)日本国特許庁",
    ),
    "CN": (r"CN(\d{9}|\d{7})([ABCUY]\d?)$", r"\(19\)(?:中华人民共和国)?国家知识产权局"),
    "WO": (r"WO(\d{2,4}/\d{5,6})(A[\dlI])", r"\(10\)(?:Int|Num|国[際际])"),
    "EP": (r"\(11\)\D{0,30}?(\d{7})([AB]\d)", r"\(12\)\w{0,20}(?:EUROPEANPATENT|EUROPÄISCHEPATENT|BREVETEUROP)"),
    "US": (
        r"(?:(?:Patent|Pub\.)N[oO]\.?:US|PatentNumber:)((?:RE|D)?[\dO,]{6,10}|[\dO]{4}/[\dO]{7})([ABEPS][\dlI]?)?",
        r"UnitedStatesPatent|PatentApplicationPublication",
    ),
}
# Until 2004 the JPO printed no header with the number in Latin letters.
_OLD_JAPANESE_NUMBER = re.compile(r"\(11\)\D{0,12}?(特[開表][平昭]?\d{1,4}-\d{1,6}|(?:特許|実用新案登録)第\d{7}号)")
_CODE = re.compile(r"\W{0,2}?[(\[](\d\d)[)\]]")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DATE = re.compile(
    r"(?P<year>(?:19|20)\d\d)\.(?P<month>\d\d?)\.(?P<day>\d\d?)"
    r"|(?P<day2>\d\d)\.(?P<month2>\d\d)\.(?P<year2>(?:19|20)\d\d)"
    rf"|(?P<month3>(?i:{'|'.join(_MONTHS)}))[a-z]*\.?(?P<day3>\d\d?)[,.](?P<year3>(?:19|20)\d\d)"
)
_PCT = re.compile(r"PCT/[A-Z]{2}\d{2,4}/\d{5,6}")
_US_SERIAL = r"\d\d/\d{3}[,.]?\d{3}"
_LETTERS_FOR_DIGITS = str.maketrans("OolIL", "00111")
_IPC = re.compile(r"\b([A-H]) ?([\dOI]{2}) ?([A-Z]) ?([\dOIL]{1,4}) ?/ ?([\dO]{2,6})")


@dataclass
class FrontPage:
    office: str
    page: Page
    lines: list[Line]
    fields: Fields
    patent: Patent


def find_front_page(pages: Sequence[Page]) -> FrontPage | None:
    """With the patent's bibliographic data, but none of its text."""
    for page in pages[:3]:
        text = "\n".join(map(squeezed, page.text.split("\n")))
        for office, (number, mark) in _OFFICES.items():
            if re.search(mark, text.replace("\n", "")):
                lines = _front_lines(page, office)
                if found := _number(office, number, [text, "\n".join(squeezed(line.text) for line in lines)]):
                    front = FrontPage(office, page, lines, _fields(lines), fields.new_patent(found, "", office))
                    _read_fields(front, text)
                    return front
    return None


def _front_lines(page: Page, office: str) -> list[Line]:
    """The codes show where the columns begin. Left of the first is the number, printed sideways."""
    starts = [word.left for run in page.runs for word in run.words if _CODE.match(word.text)]
    margin = min(starts, default=0)
    runs = [run._replace(words=words) for run in page.runs if (words := [w for w in run.words if w.right > margin])]
    second = min((start for start in starts if 0.48 < start / page.width < 0.58), default=None)
    # In Japan and China the columns begin anew at the title.
    title = next((run.top for run in runs if run.text.startswith("(54)") and office in ("JP", "CN")), 0)
    bands = [[run for run in runs if (run.bottom >= title) == is_upper] for is_upper in (True, False)]
    return [line for band in bands for line in lines_of([replace(page, runs=band)], gutter=second and second - 2)]


def _fields(lines: Sequence[Line]) -> Fields:
    found: Fields = defaultdict(list)
    code = ""
    for line in lines:
        # An abstract may well begin a line with a reference sign.
        if (match := _CODE.match(unicodedata.normalize("NFKC", line.text))) and (
            code != "57" or match[1] in ("54", "57")
        ):
            code = match[1]
        found[code].append(line)
    return found


def squeezed(text: str) -> str:
    """OCR and justified type put spaces anywhere, even inside a number."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).replace("−", "-").replace("\xad", "-")


def japanese_filings(lines: Sequence[Line]) -> list[Filing]:
    """Priorities, which are three fields each, and may go on after the drawings."""
    text = "".join(squeezed(line.text) for line in lines)
    claimed = re.findall(r"\(31\)優先権主張番号(.{1,60}?)\(32\)優先日(.{1,40}?)\(33\).{1,40}?\(([A-Z]{2})\)", text)
    return [Filing(country, number.partition("(")[0], _date(date)) for number, date, country in claimed]


def _number(office: str, pattern: str, texts: list[str]) -> str | None:
    for text in (*texts, *(text.replace("\n", "") for text in texts)):
        if match := re.search(pattern, text, re.MULTILINE):
            digits, kind = match[1], (match[2] or "A").translate(_LETTERS_FOR_DIGITS)
            if office == "US":
                # As the USPTO's XML has it, so that the two are one document.
                prefix = digits.rstrip("0123456789O,/")
                digits = re.sub("[,/]", "", digits.removeprefix(prefix)).replace("O", "0")
                return f"US{prefix}{digits.zfill(8 - len(prefix))}{kind}"
            return (f"EP{digits}" if office == "EP" else publication_key(office + digits)) + kind
    if office == "JP" and (match := _OLD_JAPANESE_NUMBER.search(texts[0].replace("\n", ""))):
        return publication_key(match[1]) + {"特許": "B2", "実用": ""}.get(match[1][:2], "A")
    return None


def _read_fields(front: FrontPage, page_text: str) -> None:
    patent, office = front.patent, front.office
    text = defaultdict(str, {code: "".join(squeezed(x.text) for x in lines) for code, lines in front.fields.items()})
    whole = "".join(text.values())
    is_grant = not re.search(r"A\d?$", patent.number)
    patent.date = _date(text["45" if is_grant else "43"] or text["43"]) or _date(page_text)
    filed = _date(text["22"])
    if pct := _PCT.search(text["21"] + text["86"]):
        patent.pct = Filing("WO", pct[0], _date(text["86"]) or filed)
    number = re.search(rf"{_US_SERIAL}|[特実]願[平昭]?\d+-\d+|\d{{8,12}}(?:\.[\dX])?", text["21"][4:])
    if number and office != "WO":
        patent.application = Filing(office, number[0], filed)
    if office == "JP":
        patent.priorities = japanese_filings(front.lines)
        for parent, rest in re.findall(r"(?:分割|変更)の表示([特実]願[平昭]?\d+-\d+)(.{0,80})", whole):
            patent.parents.append(Filing("JP", parent, _date(rest)))
    elif office == "US":
        _read_related_us_applications(patent, text["60"] + text["62"] + text["63"])
    elif parent := re.search(r"\d{8}(?:\d{4})?\.[\dX]", text["62"]):
        patent.parents = [Filing(office, parent[0], _date(text["62"][parent.end() :]))]
    if office != "JP":
        patent.priorities = _priorities(office, [line.text for line in front.fields["30"]])
    symbols = _IPC.findall(unicodedata.normalize("NFKC", " ".join(line.text for line in front.fields["51"])))
    if not symbols and office == "CN":
        symbols = _IPC.findall(front.page.text)
    patent.ipc = fields.ipc_symbols(
        f"{section}{_digits(class_)}{subclass}{_digits(group)}/{_digits(subgroup)}"
        for section, class_, subclass, group, subgroup in symbols
    )
    patent.applicants = _applicants(front.fields["73"] or front.fields["71"])
    if office == "EP":
        patent.language = "de" if "EUROPÄISCHEPATENT" in whole else "fr" if "BREVETEUROP" in whole else "en"
    filing_language = language_from_name(text["25"].rpartition(":")[2]) if text["25"] else None
    patent.original_language = filing_language or fields.first_filing_language(patent)


def _priorities(office: str, lines: list[str]) -> list[Filing]:
    """A row each, with a date, a country and a number in the office's own order."""
    found = []
    for line in lines:
        line = re.sub(r"^\s*[(\[]30[)\]][^\d:：]*[:：]?", "", unicodedata.normalize("NFKC", line)).strip()
        if office == "US":
            match = re.fullmatch(r"(?P<date>.*?)\((?P<country>[A-Z]{2})\)\W*(?P<number>.+)", squeezed(line))
        elif office == "EP":
            match = re.fullmatch(r"(?P<date>[\d.]{10})(?P<country>[A-Z]{2})(?P<number>.+)", squeezed(line))
        elif office == "CN":
            match = re.fullmatch(r"(?P<number>.+)(?P<date>\d{4}\.\d\d\.\d\d)(?P<country>[A-Z]{2})", squeezed(line))
        else:
            # WIPO spells the date out before giving it in figures. OCR may part the day's two digits.
            spelled = r"(?:\d ?\d|\d)(?:er|\.)? ?[^\W\d]{3,} ?\d ?\d ?\d ?\d|\d{4} ?年[\d 月]+日"
            pattern = rf"(?P<number>.+?) (?:{spelled}) ?(?P<date>\([\d .]+\)) ?(?P<country>[A-Z]{{2}})"
            match = re.match(pattern, line)
        if match:
            number = squeezed(match["number"]).partition("(")[0]
            found.append(Filing(match["country"], number, _date(squeezed(match["date"]))))
    return found


def _read_related_us_applications(patent: Patent, text: str) -> None:
    for number, rest in re.findall(rf"No\.({_US_SERIAL}|{_PCT.pattern})(?=(.{{0,40}}))", text):
        filings = patent.provisionals if number.startswith("6") else patent.parents
        filings.append(Filing("US", number, _date(rest)))


def _applicants(lines: list[Line]) -> list[str]:
    """The first only: nothing but typography tells a further name from an address."""
    text = "\n".join(unicodedata.normalize("NFKC", line.text) for line in lines)
    text = re.sub(r"^\s*.\d\d.\s*(?:[^:\n]{0,30}:|\w*?[人者])[\s•]*(?:\d{9}\s*)?", "", text)
    name = re.split(r"\n| ?\[[A-Z]{2}/|, [^,]+(?:, [A-Z]{2})? ?\([A-Z]{2}\)", text)[0].strip()
    return [name] if name else []


def _digits(text: str) -> str:
    return text.translate(_LETTERS_FOR_DIGITS)


def _date(text: str) -> datetime.date | None:
    for match in _DATE.finditer(text):
        year, month, day = (match[part] or match[f"{part}2"] or match[f"{part}3"] for part in ("year", "month", "day"))
        number = int(month) if month.isdigit() else _MONTHS.index(month.lower()) + 1
        if date := fields.read_date(f"{year}-{number:02}-{int(day):02}"):
            return date
    return None
