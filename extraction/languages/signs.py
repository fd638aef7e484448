"""Lists of reference signs: 符号の説明, 附图标记说明, Bezugszeichenliste."""

import re
import unicodedata

_HEADING = re.compile(
    r"符号の説明|参照符号|附图标[记号](?:的?说明|列表)?|附圖標[記號](?:說明)?|[符标]号的?说明|符號說明|(?:图|圖)中(?=[:：])"
    r"|bezugs(?:zeichen|ziffern)(?:liste)?|reference (?:signs?|numerals?|numbers?)(?: list)?"
    r"|(?:signes|numéros) de référence|liste des références|(?:signos|números) de referencia",
    re.IGNORECASE,
)
_DIGIT, _LETTER = "0-9０-９", "A-Za-zＡ-Ｚａ-ｚ"
_SIGN = (
    rf"(?:[{_LETTER}]{{0,2}}[{_DIGIT}]{{1,4}}(?:[.\-－][{_DIGIT}]{{1,2}}(?![{_DIGIT},]))?[{_LETTER}]?[{_DIGIT}]?"
    rf"|[A-ZＡ-Ｚ][{_LETTER}]?)['’′″]*(?![{_LETTER}{_DIGIT}])"
)
_SIGNS = rf"{_SIGN}(?:\s?[,，、~〜～]\s?{_SIGN}(?=[\s,，、~〜～{{leader}}]))*"
_LEADER = r".．…‥・･·:：\-－—–―=＝"
_SIGNS = _SIGNS.replace("{leader}", _LEADER)
_ITEM_START = re.compile(rf"(?:^|(?<=[\s,，、;；。]))[(（]?({_SIGNS})[)）]?(?:[\s、，,{_LEADER}]+|(?=[^\x00-\u2fff]))")
_TERM_FIRST = re.compile(rf"\s*([^\W\d]\D{{0,60}}?)[\s(（{_LEADER}]*({_SIGN})[)）]?\s*(?:[,，、;；。.]|$)")
_PARAGRAPH_NUMBER = re.compile(rf"^\s*[【\[][{_DIGIT}]{{4,5}}[】\]]")
_NO_TERM = re.compile(r"[。;；]|\. |[はをが]、|^\W|^\d+$")
_SHORTEST_UNHEADED_LIST = 4


def sign_lists(text: str, language: str) -> list[tuple[str, str]]:
    """(sign, term) for each item of the lists in a description, or of a list alone. Signs are in ASCII.

    All languages lay their lists out alike. Items count under a heading, or where enough of them follow each other.
    """
    found: list[tuple[str, str]] = []
    block: list[tuple[str, str]] = []
    wanted = 1
    for line in text.splitlines():
        line = _PARAGRAPH_NUMBER.sub("", line).strip()
        if heading := _HEADING.search(line, 0, 40):
            found += block if len(block) >= wanted else []
            block, wanted = [], 1
            line = line[heading.end() :].lstrip(" 】]:：如下")
        if items := _signs_first(line) or (wanted == 1 and _terms_first(line)):
            block += items
        elif line:
            found += block if len(block) >= wanted and (len(block) > 1 or heading) else []
            block, wanted = [], _SHORTEST_UNHEADED_LIST
    return list(dict.fromkeys(found + (block if len(block) >= wanted else [])))


def _signs_first(line: str) -> list[tuple[str, str]]:
    starts = [start for start in _ITEM_START.finditer(line) if start.start() == 0 or _opens_item(line, start)]
    if not starts or starts[0].start():
        return []
    items = []
    for start, end in zip(starts, [*(start.start() for start in starts[1:]), len(line)], strict=True):
        term = line[start.end() : end].strip(" \t\u3000,，、;；。.．")
        term = re.sub(r"\s*[(（][^()（）]*[)）]$", "", term)  # 基板（支持体）: the wording of the claims.
        if not term or len(term) > (80 if term[0] < "\u3000" else 30) or _NO_TERM.search(term):
            return []
        items += [(sign, term) for sign in re.split(r"\s?[,、~〜]\s?", unicodedata.normalize("NFKC", start[1]))]
    return items


def _opens_item(line: str, start: re.Match[str]) -> bool:
    """In `2 first X axis` and `4 第 1 電極` the second sign is part of the term."""
    before = line[: start.start()].rstrip()
    return before[-1] in ",，、;；。" or (start[1][0].isdigit() and before[-1] != "第" and not start[0][-1].isalnum())


def _terms_first(line: str) -> list[tuple[str, str]]:
    items = list(_TERM_FIRST.finditer(line))
    if sum(len(item[0]) for item in items) < len(line) or any(_NO_TERM.search(item[1]) for item in items):
        return []
    return [(unicodedata.normalize("NFKC", item[2]), item[1]) for item in items]
