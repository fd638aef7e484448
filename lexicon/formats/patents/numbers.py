"""Application and publication numbers in one spelling, however an office or a person wrote them."""

import datetime
import re
import unicodedata
from dataclasses import dataclass

_ERA_STARTS = {"昭": 1925, "S": 1925, "平": 1988, "H": 1988, "令": 2018, "R": 2018}
_JAPANESE_ERA = re.compile(r"(昭|平|令|S|H|R)[和成]?(\d{1,2}|元)年?-?(\d{1,6})")
_PUBLICATION_LABEL = re.compile(
    "(?:日本国?)?(?P<label>(?P<JPWO>再公?表(?:特許)?(?:WO)?)|(?P<utility>実[開公表登]|登録実用新案|実用新案登録)|特[開表公許]"
    "|(?P<WO>国際公開|国际公[开布])|(?P<US>米国特許(?:出願公開)?)|(?P<EP>欧州特許(?:出願公開)?)|(?P<CN>中国特許(?:出願公開)?))"
    "(?:公報|番号)?第?(?P<rest>.*?)号?(?:公報|明細書|パンフレット)?"
)
_DASHES = re.compile("[‐‑‒–—―−ー]")


@dataclass(frozen=True)
class Filing:
    """An application, with its number as written."""

    country: str
    number: str
    date: datetime.date | None = None

    @property
    def key(self) -> str:
        """The same for every spelling of one filing: office, year and serial. Empty if it has no number."""
        text = _plain(self.number)
        country = self.country.upper()
        if not re.search("[1-9]", text):
            return ""
        year = self.date.year if self.date else None
        if international := _international(country, text, year):
            return international
        text = text.removeprefix(country)
        serial_of = {"JP": _japanese, "CN": _chinese, "US": _american, "EP": _european, "GB": _british}
        year, serial = serial_of.get(country, _other)(text, year)
        return f"{country}:{year or ''}:{serial.lstrip('0')}"


def publication_key(number: str) -> str:
    """`US 8,930,553 B2` and `US08930553` alike give `US8930553`. An application and its grant may share a key."""
    text = _plain(number)
    if label := _PUBLICATION_LABEL.fullmatch(text):
        country = next((code for code in ("JPWO", "WO", "US", "EP", "CN") if label[code]), "JP")
        text = country + label["rest"].removeprefix(country) + ("U" if label["utility"] else "")
    match = re.fullmatch(r"([A-Z]{2})-?(.*?\d)(?:[-.]?\(?([A-Z])\d?\)?|[-.])?", text)
    if not match:
        return text
    country, rest, kind = match.groups()
    if country == "JP" and (era := _JAPANESE_ERA.fullmatch(rest)):
        rest = f"{_era_year(era)}{int(era[3]):06}"
    elif country == "JP" and (western := re.fullmatch(r"(\d{4})-(\d{1,6})", rest)):
        rest = f"{western[1]}{int(western[2]):06}"
    rest = re.sub(r"\W", "", rest)
    if country == "WO" and re.fullmatch(r"\d{7,8}", rest):
        rest = f"{_full_year(int(rest[:2]))}{int(rest[2:]):06}"
    elif country == "US" and re.fullmatch(r"20\d{8}", rest):
        # Espacenet drops the zero that follows the year.
        rest = f"{rest[:4]}0{rest[4:]}"
    return country + re.sub(r"^([A-Z]*)0+", r"\1", rest) + _publication_series(country, rest, kind)


def _publication_series(country: str, digits: str, kind: str | None) -> str:
    """Japanese utility models, and Chinese grants before April 2010, reuse the numbers of unrelated publications."""
    if country == "JP" and kind in ("U", "Y"):
        return "U"
    return "C" if country == "CN" and kind == "C" and len(digits) == 7 else ""


def _plain(number: str) -> str:
    text = _DASHES.sub("-", unicodedata.normalize("NFKC", number[:100]).upper())
    return re.sub(r"\s+", "", text)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _full_year(two_digits: int) -> int:
    return two_digits + (1900 if two_digits >= 70 else 2000)


def _era_year(match: re.Match[str]) -> int:
    return _ERA_STARTS[match[1]] + (1 if match[2] == "元" else int(match[2]))


def _international(country: str, text: str, year: int | None) -> str | None:
    """`PCT/JP2019/049122`, `PCT/GB02/04635`, or under the country WO `JP2020002930` and `2019JP49122`."""
    if not text.startswith("PCT") and country != "WO":
        return None
    text = re.sub(r"^(?:PCT|WO)/?", "", text)
    text = re.sub(r"^(\d{4})([A-Z]{2})", r"\2\1/", text)
    match = re.match(r"([A-Z]{2})?/?(?:(\d{4}|\d{2})/(\d+)|(\d{4})(\d{6})|(\d{2})(\d{5}))", text)
    if not match:
        return f"WO:{year or ''}:{_digits(text)}"
    written_year, serial = (int(group) for group in match.groups()[1:] if group)
    office = match[1] or country
    return f"WO:{written_year if written_year > 99 else _full_year(written_year)}:{office}{serial}"


def _japanese(text: str, year: int | None) -> tuple[int | None, str]:
    # Utility models are numbered in a series of their own.
    series = "U" if text.startswith(("実", "U")) or text.endswith("U") else ""
    year, serial = _japanese_serial(text, year)
    return year, serial + series


def _japanese_serial(text: str, year: int | None) -> tuple[int | None, str]:
    if era := _JAPANESE_ERA.search(text.replace("HEI", "H").replace("SHO", "S").replace(".", "")):
        return _era_year(era), era[3]
    parts = re.findall(r"\d+", text.replace(",", ""))
    if len(parts) == 2:
        first, second = parts
        if len(first) == 4 and first.startswith(("19", "20")) and year in (None, int(first)):
            return int(first), second
        if len(first) <= 2 and (len(second) > 2 or "-" in text):
            # With no era named, Heisei's first 11 years cannot be mistaken for Showa's last 40.
            return year or int(first) + (1988 if int(first) <= 12 else 1925), second
        if len(second) in (2, 4):
            return year or (int(second) if len(second) == 4 else _full_year(int(second))), first
    digits = "".join(parts)
    if len(digits) >= 9 and digits.startswith(("19", "20")):
        return int(digits[:4]), digits[4:]
    if year and year < 2000 and len(digits) > 6:
        if digits.endswith(f"{year % 100:02}"):
            return year, digits[:-2]
        return year, digits[-6:]
    return year, digits


def _chinese(text: str, year: int | None) -> tuple[int | None, str]:
    """A year, a digit for the kind of right, a serial and perhaps a check digit."""
    digits = _digits(text.partition(".")[0])
    if len(digits) >= 10:
        serial = digits[5:12] if len(digits) >= 12 else digits[5:]
        return int(digits[:4]), f"{digits[4]}{int(serial):07}"
    if len(digits) >= 8:
        return _full_year(int(digits[:2])), f"{digits[2]}{int(digits[3:8]):07}"
    return year, digits


def _american(text: str, year: int | None) -> tuple[int | None, str]:
    """The series is often left out, so the year stands in for it. Provisionals and designs are numbered apart."""
    digits = _digits(text)
    series = ""
    if "/" in text:
        series, _, serial = text.partition("/")
        series, digits = _digits(series), _digits(serial)
    elif len(digits) >= 12:
        year, series, digits = year or int(digits[-12:-8]), digits[-8:-6], digits[-6:]
    elif len(digits) >= 10:
        year, digits = year or int(digits[:4]), digits[-6:]
    elif len(digits) > 6:
        if year and digits.endswith(f"{year % 100:02}") and not _is_series(int(digits[:-6]), year):
            digits = digits[:-2]
        else:
            series, digits = digits[:-6], digits[-6:]
    if not year:
        return year, series + digits
    if text.endswith("P") or re.fullmatch(r"6\d", series):
        return year, f"{digits}P"
    return year, f"{digits}D" if series == "29" else digits


def _is_series(series: int, year: int) -> bool:
    """Whether a US series was in use that year."""
    first_years = {5: 1970, 6: 1979, 7: 1987, 8: 1993, 9: 1998, 10: 2001, 11: 2004, 12: 2007, 13: 2010, 14: 2013}
    first_years |= {15: 2015, 16: 2018, 17: 2020, 18: 2022, 19: 2024, 29: 1992, 60: 1995, 61: 2007, 62: 2014, 63: 2020}
    return first_years.get(series, 9999) - 1 <= year <= first_years.get(series + 1, 9998) + 1


def _european(text: str, year: int | None) -> tuple[int | None, str]:
    digits = _digits(text.partition(".")[0])
    if len(digits) == 11:
        return int(digits[:4]), digits[-6:]
    if len(digits) in (8, 9):
        return _full_year(int(digits[:2])), digits[2:8]
    return year, digits


def _british(text: str, year: int | None) -> tuple[int | None, str]:
    """`1803203.7` is two digits of the year, a serial and a check digit. Databases write the year in full."""
    digits = _digits(text.partition(".")[0])
    if len(digits) in (7, 8):
        return _full_year(int(digits[:2])), digits[2:7]
    return _other(text, year)


def _other(text: str, year: int | None) -> tuple[int | None, str]:
    """Offices differ in where they put the year, and a check digit follows a full stop."""
    digits = _digits(re.sub(r"\.[\dX]$", "", text))
    # Korea and Germany put a code for the kind of right in front of the year: 10 for a patent, 20 for a utility model.
    for code in ("", digits[:2]) if len(digits) < 12 else (digits[:2], ""):
        match = re.fullmatch(r"((?:19|20)\d\d)(\d{5,7})", digits.removeprefix(code))
        if match and (year is None or abs(int(match[1]) - year) <= 1):
            return int(match[1]), match[2] + ("U" if code == "20" or text.endswith("U") else "")
    return year, digits
