"""The sections of a JPO gazette in PDF, where every part has a label in 【】."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lexicon.formats.patents import fields
from lexicon.formats.patents.prose import join_lines
from lexicon.formats.pdf.front_pages import FrontPage, japanese_filings, squeezed
from lexicon.formats.pdf.layout import Line, lines_of
from lexicon.formats.pdf.pages import Page

_SECTIONS = {
    "title": "発明の名称|考案の名称",
    "abstract": "要約|要約の続き",
    "claims": "特許請求の範囲|実用新案登録請求の範囲",
    "description": "発明の詳細な説明|考案の詳細な説明",
    "drawings": "図面|配列表|国際調査報告|外国語明細書",
    "amendments": "手続補正書|誤訳訂正書|公報種別",
}
_HEADING = re.compile(rf"\s*(?:\(\d\d\))?\s*【(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _SECTIONS.items())})】\s*")
_CONTINUATION = "フロントページの続き"
_CLAIM = re.compile(r"\s*【請求項\d+】")
_PARAGRAPH = re.compile(r"\s*【\d{4,5}】")
_ITEM = re.compile(r"(?P<bullet>[・●○■◆])|(?P<number>（\d{1,2}）)|(?P<sign>\d{1,4}[ａ-ｚＡ-Ｚ]?[：…])")
_LABELS = re.compile(r"^(?:\s*【[^【】]{1,40}】)+")
_FRONT_PAGE_FIELD = re.compile(r"\(\d\d\)|\(修正有\)|(?:審査請求|評価書の請求)|最終頁に続く|JP[\dW].{5,30}$")


def add_sections(front: FrontPage, pages: Sequence[Page]) -> list[Line]:
    """Returns the lines of the claims and the description."""
    patent = front.patent
    # Gazettes with no header in Latin letters are of the older kind, which is set in two columns.
    body = lines_of(pages[1:], columns=not any("JP" in page.header for page in pages))
    parts = _parts([*front.lines, *body])
    fields.add_title(patent, "ja", "".join(line.text for line in parts["title"]).strip())
    # On the front page the abstract has a narrower column than the fields above it.
    free = min((line.room for line in parts["abstract"] if line.page == front.page.number), default=0)
    abstract = [replace(line, room=line.room - free * (line.page == front.page.number)) for line in parts["abstract"]]
    fields.add_section(patent, "abstract", "ja", _paragraphs(abstract))
    if "claims" in parts:
        # A single claim may have no label.
        claims: list[list[Line]] = [[]]
        for line in parts["claims"]:
            if _CLAIM.match(line.text) and claims[-1]:
                claims.append([])
            claims[-1].append(line)
        patent.claims["ja"] = len(claims)
        texts = (join_lines(_without_labels(_paragraphs(claim))) for claim in claims)
        fields.add_section(patent, "claims", "ja", list(filter(None, texts)))
    if paragraphs := _without_labels(_paragraphs(parts["description"])):
        numbered = sum(bool(_PARAGRAPH.match(line.text)) for line in parts["description"])
        patent.description_paragraphs["ja"] = numbered or len(paragraphs)
        fields.add_section(patent, "description", "ja", paragraphs)
    patent.priorities += japanese_filings(parts["continuation"])
    patent.original_language = fields.first_filing_language(patent) if patent.application or patent.priorities else ""
    if parts["amendments"]:
        patent.notes.append(fields.AMENDMENTS_NOTE)
    return [line for line in parts["claims"] + parts["description"] if _LABELS.sub("", line.text).strip()]


def _parts(lines: Sequence[Line]) -> dict[str, list[Line]]:
    parts: dict[str, list[Line]] = defaultdict(list)
    part = "front"
    for line in lines:
        heading = _HEADING.match(line.text)
        if squeezed(line.text) == _CONTINUATION:
            part = "continuation"
        # An amendment repeats the headings of what it amends.
        elif heading and heading.lastgroup and (part != "amendments" or "要約の続き" in line.text):
            part = heading.lastgroup
            rest = line.text[heading.end() :]
            parts[part] += [replace(line, text=rest)] if part == "title" and rest else []
        elif part in ("title", "abstract") and _FRONT_PAGE_FIELD.match(squeezed(line.text)):
            part = "front" if part == "title" or parts[part] else part
        else:
            parts[part].append(line)
    return parts


def _paragraphs(lines: Sequence[Line]) -> list[str]:
    """Lines are filled to the last character, even inside a word, so one with any room left was ended on purpose."""
    texts: list[str] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before is None or before.room > 0.9 or before.text.endswith("】") or _begins_anew(before, line):
            texts.append(line.text)
        else:
            texts[-1] += line.text
    return [text for text in map(str.strip, texts) if text]


def _begins_anew(before: Line, line: Line) -> bool:
    if line.text.startswith("【"):
        return before.text.endswith("。") or bool(_PARAGRAPH.fullmatch(line.text) or _CLAIM.match(line.text))
    if (item := _ITEM.match(line.text)) and (before.text.endswith("。") or _is_like(item, _ITEM.match(before.text))):
        return True
    return (line.text.startswith("\u3000") or line.indent > 0.5) and before.text.endswith(("。", "、"))


def _is_like(item: re.Match[str], other: re.Match[str] | None) -> bool:
    return other is not None and other.lastgroup == item.lastgroup


def _without_labels(paragraphs: list[str]) -> list[str]:
    return [text for paragraph in paragraphs if (text := _LABELS.sub("", paragraph).strip())]
