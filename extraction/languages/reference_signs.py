"""Lists of reference signs: 符号の説明, 附图标记说明, Bezugszeichenliste."""

import re
import unicodedata
from collections.abc import Iterator

from extraction.languages.folding import compact_key

_Item = tuple[str, str]

_HEADING = re.compile(
    r"\W*(?:符号の説明|参照符号|(?:主要)?(?:附图标[记号]|附圖標[記號]|(?:元件)?[符标][号號])的?(?:说明|說明|列表)?(?:如下)?|[图圖]中"
    r"|(?:liste der )?bezugs(?:zeichen|ziffern)(?:liste)?"
    r"|(?:(?:list|description|explanation) of (?:the )?)?reference (?:signs?|numerals?|numbers?)(?: list)?"
    r"|(?:liste des )?(?:signes de |numéros de )?références?|(?:lista de )?(?:signos|números) de referencia)"
    r"\s*(?:[:：】\]]+|$)",
    re.IGNORECASE,
)
_DIGIT, _LETTER, _LEADER = "0-9０-９", "A-Za-zＡ-Ｚａ-ｚ", r".．…‥・･·:：\-－—–―=＝"
_SIGN = (
    rf"(?:[{_LETTER}]{{0,2}}[{_DIGIT}]{{1,4}}(?:[.\-－−][{_DIGIT}]{{1,2}}(?![{_DIGIT},]))?[{_LETTER}]{{0,2}}[{_DIGIT}]?"
    rf"|[A-ZＡ-Ｚ][{_LETTER}]{{0,2}}(?![ ]+[a-z])|[A-Z]{{1,3}}"
    rf"|[{_LETTER}]{{1,3}}(?=[…‥：]))['’′″]*(?![{_LETTER}{_DIGIT}])"
)
_SIGNS = rf"{_SIGN}(?:\s?[,，、~〜～]\s?{_SIGN}(?=[\s,，、~〜～{_LEADER}])){{0,20}}"
_ITEM_START = re.compile(
    rf"(?:^|(?<=[\s,，、;；。]))[(（]?({_SIGNS})[)）]?(?:[\s、，,{_LEADER}]+|は|(?=[^\x00-\u2fff]))"
)
_TERM_FIRST = re.compile(rf"\s*([^\W\d]\D{{0,60}}?)[\s(（{_LEADER}]*({_SIGN})[)）]?\s*(?:[,，、;；。.]|$)")
_PARAGRAPH_NUMBER = re.compile(rf"^\s*[【\[][{_DIGIT}]{{4,5}}[】\]]")
_NOT_A_TERM = re.compile(r"[。;；:：=()（）]|\. |[はをが]、|^\W|^\d+$|\d\.\d|\b(?:is|are|may|ist|sind|est|sont)\b")
_LONGEST_TERM = 30  # Characters of Japanese or Chinese; three times as many of the others.


def sign_lists(text: str, language: str) -> list[_Item]:
    """(sign, term) for each item of the lists in a description, or of a list alone. Signs are in ASCII.

    All languages lay their lists out alike. Tables and numbered steps do too, so a list without a heading counts only
    if it closes the text, or if the rest of the text uses its terms with their signs.
    """
    lines = [line for written in text.splitlines() if (line := _PARAGRAPH_NUMBER.sub("", written).strip())]
    blocks = list(_blocks(lines))
    listed = {number for _, numbers, _ in blocks for number in numbers}
    prose = re.sub("[()]", "", compact_key(" ".join(line for n, line in enumerate(lines) if n not in listed)))
    found: list[_Item] = []
    for headed, numbers, items in blocks:
        in_use = sum(compact_key(term + sign) in prose for sign, term in items[:20])
        closes_text = len(items) > 1 and numbers[-1] == len(lines) - 1
        if headed or closes_text or not prose or (in_use > 2 and 3 * in_use >= len(items[:20])):
            found += items
    return list(dict.fromkeys(found))


def _blocks(lines: list[str]) -> Iterator[tuple[bool, list[int], list[_Item]]]:
    """Each run of lines that read as items: whether it has a heading, its line numbers and its items."""
    headed = False
    numbers: list[int] = []
    items: list[_Item] = []
    for number, line in enumerate([*lines, ""]):
        heading = _HEADING.match(line)
        rest = line[heading.end() :].strip() if heading else line
        found = _signs_first(rest) or (_terms_first(rest) if headed or heading else [])
        if heading or not found:
            yield headed, numbers, items
            headed, numbers, items = bool(heading), [], []
        if heading or found:
            numbers.append(number)
            items += found


def _signs_first(line: str) -> list[_Item]:
    starts = [start for start in _ITEM_START.finditer(line) if start.start() == 0 or _opens_item(line, start)]
    if not starts or starts[0].start():
        return []
    items = []
    for start, end in zip(starts, [*(start.start() for start in starts[1:]), len(line)], strict=True):
        term = line[start.end() : end].strip().rstrip(",，、;；。.．")
        term = re.sub(r"\s?[(（][^()（）]*[)）]$", "", term)  # 基板（支持体）: the wording of the claims.
        if _is_term(term):
            items += [(sign, term) for sign in re.split(r"\s?[,、~〜]\s?", unicodedata.normalize("NFKC", start[1]))]
    return items if 2 * len(items) > len(starts) else []


def _opens_item(line: str, start: re.Match[str]) -> bool:
    """In `2 first X axis` and `4 第 1 電極` the second sign is part of the term."""
    before = line[max(0, start.start() - 200) : start.start()].rstrip()[-1:]
    if before in ",，、;；。" or re.search("[…‥:：・]$", start[0].rstrip()):
        return True
    return start[1][0].isdigit() and before != "第" and not start[0][-1].isalnum()


def _terms_first(line: str) -> list[_Item]:
    items, place = [], 0
    while item := _TERM_FIRST.match(line, place):
        items.append((unicodedata.normalize("NFKC", item[2]), item[1]))
        place = item.end()
    return items if place == len(line) and all(_is_term(term) for _, term in items) else []


def _is_term(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_TERM * (3 if text[-1:] < "\u3000" else 1) and not _NOT_A_TERM.search(text)
