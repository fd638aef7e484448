"""Language codes (BCP 47), and the names that people put in column headers."""

import re
import unicodedata
from functools import lru_cache

# The code, then its three-letter codes, the country codes used in its place, and its names.
_TABLE = """
ja jpn jp japanese japanisch japonais japonés 日本語 日本语 日语 日語 日文 和文
zh zho chi cmn cn chs chinese mandarin chinesisch chinois chino 中文 中国語 中國語 汉语 漢語
zh-TW cht
en eng english englisch anglais inglés 英語 英语 英文
de deu ger german deutsch allemand alemán ドイツ語 独語 德语 德語 德文
fr fra fre french französisch français francés フランス語 仏語 法语 法語 法文
es spa spanish spanisch espagnol español castellano スペイン語 西班牙语 西班牙語
ko kor korean koreanisch coréen coreano 한국어 韓国語 韩语 韓語 韩文
it ita italian italienisch italien italiano イタリア語 意大利语
pt por portuguese portugiesisch portugais português ポルトガル語 葡萄牙语
ru rus russian russisch russe ruso русский ロシア語 俄语
nl nld dut dutch niederländisch néerlandais nederlands オランダ語 荷兰语
ar ara arabic العربية
bg bul bulgarian български
ca catalan català
cs ces cze czech čeština
da dan danish dansk
el ell gre greek ελληνικά
et estonian eesti
fa fas persian farsi
fi fin finnish suomi
ga gle irish gaeilge
he heb iw hebrew עברית
hi hin hindi हिन्दी
hr hrv croatian hrvatski
hu hun hungarian magyar
id ind indonesian
is isl icelandic íslenska
la lat latin
lt lit lithuanian lietuvių
lv lav latvian latviešu
ms msa malay
mt mlt maltese malti
nb nob bokmål
no nor norwegian norsk
pl pol polish polski
ro ron rum romanian română
sk slk slo slovak slovenčina
sl slv slovenian slovene slovenščina
sr srp serbian српски
sv swe swedish svenska
th tha thai ไทย タイ語
tr tur turkish türkçe
uk ukr ukrainian українська
vi vie vietnamese ベトナム語
"""
_OTHER_CODES = """
aa ab ae af ak am an as av ay az ba be bi bm bn bo br bs ce ch co cr cu cv cy dv dz ee eo eu ff fj fo fy gd gl gn gu gv
ha ho ht hy hz ia ie ig ii ik io iu jv ka kg ki kj kk kl km kn kr ks ku kv kw ky lb lg li ln lo lu mg mh mi mk ml mn mr
my na nd ne ng nn nr nv ny oc oj om or os pa pi ps qu rm rn rw sa sc sd se sg si sm sn so sq ss st su sw ta te tg ti tk
tl tn to ts tt tw ty ug ur uz ve vo wa wo xh yi yo za zu fil yue haw ast ceb
"""
# As a whole header, these mean something else far more often than they mean a language.
_NOT_HEADERS = frozenset({"id", "no", "to", "nr", "na"})
_ABOUT_A_TERM = re.compile(r"\b(?:notes?|comments?|definitions?|usage|context|status|reading|example|field)\b")
_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{2,3}))?")
_TRADITIONAL = re.compile("traditional|taiwan|hant|繁体|繁體|正體|台湾|台灣|臺灣")
_SIMPLIFIED = re.compile("simplified|简体|簡体|簡體")
_REGIONS = {
    "united states": "US", "united kingdom": "GB", "uk": "GB", "brazil": "BR", "portugal": "PT", "canada": "CA",
    "switzerland": "CH", "austria": "AT", "mexico": "MX", "hong kong": "HK",
}  # fmt: skip


def _plain(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)).strip()


_CODES = {code: code for code in _OTHER_CODES.split()} | {
    _plain(name): row.split()[0] for row in _TABLE.strip().splitlines() for name in row.split()
}


@lru_cache(maxsize=1024)
def normalise_code(code: str) -> str:
    """`EN_us` is `en-US` and `jpn` is `ja`; `zh-CN` and `zh-Hans` are `zh`, and `zh-Hant` is `zh-TW`."""
    first, *rest = _plain(code).replace("_", "-").split("-")
    language = _CODES.get(first, first)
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
    if (tag := _TAG.fullmatch(name)) and tag[1] in _CODES and (not tag[2] or _is_script(tag[2])):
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
    if first in ("", "字"):
        return "zh-TW" if re.match("繁", name) else "zh" if re.match("[简簡]", name) else None
    language = _CODES.get(first) if len(first) > 3 or not first.isascii() else None
    if language is None:
        return None
    if language == "zh" and _TRADITIONAL.search(name) and "hong kong" not in name:
        return "zh-TW"
    place = " ".join(qualifiers).strip()
    region = _REGIONS.get(place, place if len(place) == 2 and place.isascii() else "")
    return normalise_code(f"{language}-{region}" if region else language)
