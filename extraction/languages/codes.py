"""Language codes (BCP 47), and the names that people put in column headers."""

import re
import unicodedata
from functools import cache, lru_cache

# Unicode's CLDR gives the rest. These are what people write beside it.
_CUSTOMARY = {"jp": "ja", "cn": "zh", "iw": "he", "chs": "zh", "cht": "zh-TW"} | {
    name: code
    for code, *names in map(str.split, [
        "ja 日文 和文 日本语 日語", "zh mandarin 中國語 汉语 漢語", "en 英文", "de 独語 德文 德語", "fr 仏語 法文 法語",
        "es castellano 西班牙語", "ko 韩文 韓語", "fa farsi", "sl slovene", "nb bokmal",
    ])
    for name in names
}  # fmt: skip
_NAMED_IN = "en de fr es ja zh zh_Hant"
# Only these go by a name or three letters, or the headers src and epo would be Sardinian and Esperanto.
_COMMON = f"""{_NAMED_IN} ko it pt ru nl ar bg ca cs da el et fa fi ga he hi hr hu id is la lt lv ms mt nb no pl ro sk
sl sr sv th tr uk vi"""
# As a whole header, these mean something else far more often than they mean a language.
_NOT_HEADERS = frozenset({"id", "no", "to", "nr", "na", "cat", "est", "per", "may"})
_ABOUT_A_TERM = re.compile(r"\b(?:notes?|comments?|definitions?|usage|context|status|reading|example|field)\b")
_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{2,3}))?")
_TRADITIONAL = re.compile("traditional|taiwan|hant|繁[体體]?字?|正體|台湾|台灣|臺灣|(?<=\\()trad\\b\\.?")
_SIMPLIFIED = re.compile("simplified|[简簡][体體]?字?")
_REGIONS = {
    "united states": "US", "united kingdom": "GB", "uk": "GB", "brazil": "BR", "portugal": "PT", "canada": "CA",
    "switzerland": "CH", "austria": "AT", "mexico": "MX", "hong kong": "HK",
}  # fmt: skip


def _plain(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)).strip()


@cache
def _codes() -> dict[str, str]:
    """Each language by its codes and its names."""
    from babel.core import Locale, get_global

    common = _COMMON.split()
    names = [pair for locale in _NAMED_IN.split() for pair in Locale(locale).languages.items()]
    names += [(code, Locale(code).languages[code]) for code in common]
    names += [(code, alias) for alias, code in get_global("language_aliases").items() if len(alias) == 3]
    iso_639 = {code: code for code, _ in names if len(code) == 2 or code in ("fil", "yue", "haw", "ast", "ceb")}
    return {_plain(name): code for code, name in names if code in common and code in iso_639} | iso_639 | _CUSTOMARY


@lru_cache(maxsize=1024)
def normalise_code(code: str) -> str:
    """`EN_us` is `en-US` and `jpn` is `ja`; `zh-CN` and `zh-Hans` are `zh`, and `zh-Hant` is `zh-TW`."""
    first, *rest = _plain(code).replace("_", "-").split("-")
    language = (_CUSTOMARY if first.isascii() and len(first) < 3 else _codes()).get(first, first)
    if language.startswith("zh"):
        if {"hans", "chs"} & set(rest):
            return "zh"
        if region := next((part for part in rest if part in ("hk", "mo")), None):
            return f"zh-{region.upper()}"
        return "zh-TW" if {"hant", "tw", "cht"} & set(rest) else language
    return "-".join([language, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def base_language(code: str) -> str:
    """The code without its script and region."""
    return normalise_code(code).partition("-")[0]


def same_language(a: str, b: str) -> bool:
    """A region matches its bare code, but not another region. Traditional Chinese never matches `zh`."""
    shorter, longer = sorted((normalise_code(a), normalise_code(b)), key=len)
    return shorter == longer or (shorter != "zh" and longer.startswith(f"{shorter}-"))


def language_from_name(header: str) -> str | None:
    """The code for `ja-JP`, `Japanese`, `日本語`, `chi` or `Chinese (Traditional)`; None for any other header."""
    name = _plain(header).replace("_", "-")
    if name in _NOT_HEADERS or _ABOUT_A_TERM.search(name):
        return None
    if (tag := _TAG.fullmatch(name)) and tag[1] in _codes() and (not tag[2] or _is_script(tag[2])):
        return normalise_code(name)
    if bracketed := re.search(r"[(\[]([a-z-]+)[)\]]$", name):  # Source (ja-JP)
        outside = language_from_name(name[: bracketed.start()])
        inside = language_from_name(bracketed[1])
        if inside and (not outside or base_language(inside) == base_language(outside)):
            return inside
    return _from_words(name)


def _is_script(subtag: str) -> bool:
    return subtag in {"hans", "hant", "latn", "cyrl", "arab", "jpan", "kore", "hira", "kana", "deva"}


def _from_words(name: str) -> str | None:
    first, *qualifiers = re.split(r"\s*[(\[,-]\s*", _TRADITIONAL.sub("", _SIMPLIFIED.sub("", name)).strip(" )]"))
    if first in ("", "中"):
        return "zh-TW" if re.match("繁.", name) else "zh" if re.match("[简簡].", name) else None
    language = _codes().get(first) if len(first) > 3 or not first.isascii() else None
    if language is None:
        return None
    if language == "zh" and _TRADITIONAL.search(name) and "hong kong" not in name:
        return "zh-TW"
    place = " ".join(qualifiers).strip()
    region = _REGIONS.get(place, place if len(place) == 2 and place.isascii() else "")
    return normalise_code(f"{language}-{region}" if region else language)
