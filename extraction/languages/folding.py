"""Folding that needs no tokeniser: width and case, Japanese spelling variants, kana and Han characters."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache

from extraction.languages.common.wordlists import word_set
from extraction.languages.letter_case import with_symbols

HAN = "々〆\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KATAKANA = "ァ-ヺー"

_MARKS = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef‐-―−’‘]")
_INNER_DOT = re.compile(f"(?<=[{KATAKANA}A-Za-z])[・·](?=[{KATAKANA}])|(?<=[{KATAKANA}])[・·](?=[A-Za-z])")
_HAS_KATAKANA = re.compile("[ァ-ヺ]").search
_HAS_HIRAGANA = re.compile("[ぁ-ゖ]").search
_DASH_AS_VOWEL = re.compile(f"(?<=[ァ-ヺ])-(?![A-Za-z0-9{HAN}])")
_V_SOUNDS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
_SMALL_VOWELS = str.maketrans("ァィゥェォヂヅヵヶ", "アイウエオジズカケ")
_GLIDE = re.compile("(?<=[イキギシジチニビピミリエケテデネベペレ])ヤー?|(?<=[ギド])アー")
_EI = re.compile("(?<=[エケゲセゼテデネヘベペメレ])イ")
# The vowel of English -er, -or and -y, which JIS Z 8301 long dropped from words of three kana or more.
_FINAL_VOWEL = re.compile(
    f"(?<=[{KATAKANA}]{{2}}[アカガサザタダナハバパマヤャラワイキギシジチニビピミリ])ー(?![ァ-ヺ])"
)
_INNER_VOWEL = re.compile(
    f"(?<=[{KATAKANA}]{{2}}[アカガサザタダナハバパマヤャラワイシジリ])(?<!パ(?=ース))ー(?=[{KATAKANA}]{{2}})"
)
# The second halves of compound verbs, whose kana are optional: 巻き取り, 巻取り, 巻取.
_SECOND_VERBS = word_set(
    """取り 付け 込み 出し 換え 替え 曲げ 抜き 合わせ 合せ 返し 止め 受け 掛け 切り 戻し 入れ 立て 欠き 割り 当て 渡し
    越し 締め 決め 消し 外し 送り 巻き 引き 書き 留め 詰め 押し 打ち"""
)
_SECOND_KANJI = "".join(sorted(verb[0] for verb in _SECOND_VERBS))
_OKURIGANA = re.compile(
    f"(?<=[{HAN}])[いきぎしちびみりえけげせてねべめれ]?"
    f"({'|'.join(sorted(_SECOND_VERBS))}|[{_SECOND_KANJI}](?![ぁ-ゖ])|[上下](?=げ|が?り))が?"
)
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


def fold_width_and_case(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    return _MARKS.sub(_plain_mark, text) if _MARKS.search(text) else text


def _plain_mark(mark: re.Match[str]) -> str:
    """Dashes and apostrophes become ASCII, and invisible characters go."""
    return "-" if mark[0] in "‐‑‒–—―−" else "'" if mark[0] in "’‘" else ""


def compact_key(text: str) -> str:
    return "".join(fold_width_and_case(text).split())


def symbol_key(text: str) -> str:
    """One key for ＵＳＢ and usb; CO and Co keep two."""
    return with_symbols(compact_key(text), text)


@lru_cache(maxsize=1 << 16)
def japanese_key(text: str) -> str:
    """One key for センサー and ｾﾝｻ, or 巻き取り and 巻取; ビル and ビール keep two."""
    key = symbol_key(text)
    if _HAS_KATAKANA(key):
        key = _fold_katakana(key)
    if _HAS_HIRAGANA(key):
        key = _OKURIGANA.sub(lambda verb: verb[1][0], key)
    return key


def _fold_katakana(key: str) -> str:
    if "・" in key or "·" in key:
        key = _INNER_DOT.sub("", key)
    if "-" in key:
        key = _DASH_AS_VOWEL.sub("ー", key)
    if "ヴ" in key:
        for sound, usual in _V_SOUNDS.items():
            key = key.replace(sound, usual)
    key = _EI.sub("ー", _GLIDE.sub("ア", key.translate(_SMALL_VOWELS)))
    if "ー" in key:
        key = _INNER_VOWEL.sub("", _FINAL_VOWEL.sub("", key.replace("ウエーハ", "ウエハ")))
    return key


@cache
def _conversion(name: str) -> dict[int, str]:
    import opencc

    # A character a line, so that no phrase rule applies and a character folds the same way everywhere.
    lines = "\n".join(map(chr, [*range(0x3400, 0xA000), *range(0xF900, 0xFB00)]))
    pairs = zip(lines.split(), opencc.OpenCC(name).convert(lines).split(), strict=True)
    return {ord(old): new for old, new in pairs if old != new and len(new) == 1}


def _table(changes: Mapping[int, str | int | None]) -> list[str | int | None]:
    """For `str.translate`, which takes twice as long over a character that its table lacks."""
    table: list[str | int | None] = list(range(0x10000))
    for code, new in changes.items():
        table[code] = new
    return table


@cache
def _hanzi() -> dict[int, str]:
    simpler = _conversion("t2s")
    table = simpler | {code: old.translate(simpler) for code, old in _conversion("jp2t").items()}
    # Some results are kanji too, and must meet the characters that fold to them.
    return {code: new.translate(table) for code, new in table.items()}


@cache
def _han_table() -> list[str | int | None]:
    return _table(_hanzi())


def simplified(text: str) -> str:
    """Traditional Chinese as simplified, character for character."""
    return text.translate(_conversion("t2s"))


def fold_han(text: str) -> str:
    """Kanji and traditional characters as simplified ones, character for character."""
    return text if text.isascii() else text.translate(_han_table())


@cache
def _search_table() -> list[str | int | None]:
    accented = {chr(code): unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)}
    changes: dict[int, str | int | None] = {
        **{ord(letter): plain for letter, plain in accented.items() if letter != plain},
        **_hanzi(),
        **_TO_KATAKANA,
        **{ord(small): large for small, large in zip("ァィゥェォぁぃぅぇぉ", "アイウエオ" * 2, strict=True)},
        **dict.fromkeys(map(ord, "ー・·-")),
        ord("œ"): "oe",
    }
    return _table(changes)


def search_key(text: str) -> str:
    """A loose key for finding text, never for deciding identity. A part of a text has a part of its key."""
    key = compact_key(text)
    return key.replace("-", "") if key.isascii() else key.translate(_search_table())
