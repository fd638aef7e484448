"""What people type into a cell beside one plain value: synonyms, ticks and crosses, placeholders."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

_CJK = "ぁ-ヿ\u3400-\u9fffｦ-ﾟ々"
_OPENING, _CLOSING = "(（[［「『【{", ")）]］」』】}"
_MAY_HOLD_SEVERAL = re.compile(r"[\n\r|｜;；、/／)）]")
_SURE = re.compile(r"[\n\r]+(?!\s*[(（])|(?<!\|)\|(?!\|)|｜|；|(?<!&amp)(?<!&lt)(?<!&gt);")
# Not between the locants of 1、3-丁二烯 or N、N-二甲基.
_COMMA = re.compile(r"(?<![0-9０-９'′])(?<!\b[A-ZＡ-Ｚ])、|、(?![0-9０-９]|[A-ZＡ-Ｚ]['′]?[-－])")
_SLASH = re.compile(rf"(?<=[{_CJK}])[/／](?=[{_CJK}])|(?<=\w\w) +[/／] +(?=\w\w)")
_PHRASE = re.compile(r"[。を]|[^ぁ-ん][はがにでも]、|(?:おいて|あって|して|され|備え|有し|在于|包括)、")
# A slash between these joins the halves of one term.
_COUNTERPARTS = re.compile(
    "|".join(
        f"{first}[/／]{second}|{second}[/／]{first}"
        for first, second in map(str.split, [
            "オン オフ", "入力 出力", "输入 输出", "送信 受信", "发送 接收", "充電 放電", "充电 放电", "および または",
            "及び 又は", "アナログ デジタル", "模拟 数字", "交流 直流", "リード ライト", "读取 写入",
            "编码 解码",
        ])
    )
)  # fmt: skip
_BRACKETED = re.compile(r"([^(（]+?)(\s*)[(（]([^()（）]+)[)）]")
_ABBREVIATION = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z0-9&/-]{2,10}")
# An oxidation state, a trade mark, or the country or standard that a term is used in.
_NO_ABBREVIATION = re.compile(r"[IVX]+|TM|USA?|UK|GB|EU|JP|CN|TW|DE|AE|BE|JIS|ISO|DIN|IEC|NG|OK|ポリ|聚|.*商[標标]")

CROSSES = frozenset("×✕✖✗✘☓❌")
CIRCLES = frozenset("○◯〇◎⭕")
_YES = {
    *CIRCLES,
    *"●✓✔☑✅√★*+xy1真是有",
    "yes",
    "true",
    "ja",
    "j",
    "wahr",
    "oui",
    "vrai",
    "sí",
    "si",
    "verdadero",
    "はい",
}
_NO = {*CROSSES, *"☐-−‐–—n0偽假否無无", "no", "false", "nein", "falsch", "non", "faux", "falso", "いいえ"}

_DITTO_WORDS = ("同上", "同前", "仝", "上に同じ", "ditto", "dito", "idem", "same as above")
_BLANK_WORDS = ("n/a", "n.a.", "tbd", "todo", "該当なし", "訳なし", "未訳", "待定", "待翻译", "暂无")
_PLAIN = re.compile(r"[0-9A-Za-zÀ-ÿぁ-ゖァ-ヺ\u4e00-\u9fff][\w ,.-]*")
_DITTO = re.compile("|".join(['[〃↑"”″]', *_DITTO_WORDS]))
_ERROR = re.compile(r"#(?:n/[ad]|nv|[¡¿]?[\w/]+[!?])")
_BLANK = re.compile("|".join(["[-−‐–—―ー_/.…・*×]*", *map(re.escape, _BLANK_WORDS)]))


def _folded(cell: str) -> str:
    # An emoji may come with a variation selector.
    return unicodedata.normalize("NFKC", cell).casefold().removesuffix("\ufe0f")


def tidied(cell: str) -> str:
    """Without the invisible characters that come along when a term is pasted."""
    return cell.replace("\u00a0", " ").replace("\u200b", "").replace("\ufeff", "").strip()


def yes_or_no(cell: str) -> bool | None:
    """None for anything but a tick, a cross or a Boolean as Excel writes it in one of our languages."""
    return True if (word := _folded(cell)) in _YES else False if word in _NO else None


def is_plain(cell: str) -> bool:
    """A quick test that most cells pass: they are surely one term, as typed."""
    return bool(_PLAIN.fullmatch(cell)) and cell.casefold() not in _DITTO_WORDS + _BLANK_WORDS


def is_ditto(cell: str) -> bool:
    return len(cell) < 15 and bool(_DITTO.fullmatch(cell) or _DITTO.fullmatch(_folded(cell).strip("()")))


def is_error(cell: str) -> bool:
    """What a formula leaves when it fails, such as #N/A."""
    return cell.startswith("#") and bool(_ERROR.fullmatch(_folded(cell)))


def stands_for_nothing(cell: str) -> bool:
    return len(cell) < 15 and bool(_BLANK.fullmatch(_folded(cell).strip("()") or cell))


def synonyms(cell: str, row: Sequence[str]) -> list[str]:
    """The terms of a cell. `row` is the terms of all its languages, which tell a phrase or a compound from a list."""
    if not _MAY_HOLD_SEVERAL.search(cell):
        return [cell]
    parts = _cut(cell, _SURE)
    if not any(map(_PHRASE.search, row)):
        parts = [piece for part in parts for piece in _cut(part, _COMMA)]
    if not any(map(_has_joining_slash, row)):
        parts = [piece for part in parts for piece in _cut(part, _SLASH)]
    return list(dict.fromkeys(piece for part in parts for piece in _with_abbreviation(part))) or [cell]


def _cut(text: str, separator: re.Pattern[str]) -> list[str]:
    """At each separator outside brackets."""
    parts, start, seen, depth = [], 0, 0, 0
    for match in separator.finditer(text):
        between, seen = text[seen : match.start()], match.end()
        depth += sum(map(between.count, _OPENING)) - sum(map(between.count, _CLOSING))
        if depth <= 0:
            parts.append(text[start : match.start()])
            start = match.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def _has_joining_slash(cell: str) -> bool:
    """As in I/O, オン／オフ, or 送信／受信部, whose halves share their last word."""
    if "/" not in cell and "／" not in cell:
        return False
    if _COUNTERPARTS.search(cell) or re.search("[/／]", _SLASH.sub("", cell)):
        return True
    lengths = [len(part) for part in _SLASH.split(cell)]
    return min(lengths) == 1 or lengths[0] == 2 < lengths[-1]


def _with_abbreviation(text: str) -> Iterator[str]:
    """化学気相成長（CVD） and CVD (chemical vapor deposition) are two terms each, and poly(MMA) is one."""
    match = _BRACKETED.fullmatch(text)
    head, gap, inner = match.groups() if match else ("", "", "")
    short, long = (unicodedata.normalize("NFKC", part).strip() for part in (inner, head))
    if not _ABBREVIATION.fullmatch(short):
        short, long = long, short
        is_spelt_out = len(long.split()) > 1 and long[0].lower() == short[:1].lower()
        long = long if is_spelt_out or (len(long) > 3 and not long.isascii()) else ""
    is_attached = head.isascii() and inner.isascii() and not gap and " " not in long
    if (
        long
        and _ABBREVIATION.fullmatch(short)
        and not (is_attached or any(map(_NO_ABBREVIATION.fullmatch, (short, long))))
    ):
        yield from (head, inner.strip())
    else:
        yield text
