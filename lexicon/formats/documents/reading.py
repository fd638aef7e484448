"""A firm's own documents, in DOCX, PDF or plain text, cut into the sections of a patent."""

import re
import unicodedata
from typing import get_args

from lexicon.formats.documents.docx import WordDocument, is_docx
from lexicon.formats.documents.scripts import has_scripts, with_flattened
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.files.language_check import refuse_other_language
from lexicon.formats.files.misreading import refuse_misread
from lexicon.formats.files.notes import about
from lexicon.formats.patents.prose import join_lines
from lexicon.formats.pdf import layout, pages
from lexicon.formats.pdf.paragraphs import paragraphs_of
from lexicon.formats.records import Section, SectionKind
from lexicon.messages import Text, message

# Without spaces, brackets or capitals.
_HEADING_WORDS: dict[SectionKind, str] = {
    "title": "発明の名称 考案の名称 发明名称 实用新型名称 titleoftheinvention titleofinvention",
    "abstract": "要約 要約書 摘要 说明书摘要 abstract abstractofthedisclosure zusammenfassung abrégé resumen",
    "claims": "特許請求の範囲 請求の範囲 実用新案登録請求の範囲 权利要求 权利要求书 claims "
    "whatisclaimedis weclaim iclaim patentansprüche ansprüche schutzansprüche revendications reivindicaciones",
    "description": "明細書 発明の詳細な説明 考案の詳細な説明 说明书 description specification beschreibung descripción",
}
_HEADINGS = {word: kind for kind, words in _HEADING_WORDS.items() for word in words.split()}
_FIRST_SUBHEADINGS = {"技術分野", "技术领域", "technicalfield", "technischesgebiet", "domainetechnique", "campotécnico"}
_TITLE_LINE = re.compile(r"(?:[【\[](?:発明の名称|考案の名称|发明名称)[】\]]|发明名称[:：])\s*(\S.*)")
_PARAGRAPH_NUMBER = re.compile(r"^[【\[]\d{4,5}[】\]]\s*")
_CLAIM_LABEL = re.compile(r"[【\[](?:請求項|权利要求|Claim)\s*\d{1,4}[】\]]\s*")
_CLAIM_NUMBER = re.compile(r"\d{1,4}\s?[.．、](?!\d)\s*")


def is_plain_text(file: Input) -> bool:
    return not (is_docx(file) or pages.is_pdf(file) or xml.root_name(file))


def read_paragraphs(file: Input, language: str, notes: list[Text] | None = None) -> list[str]:
    """What the file holds beside them is named in `notes`."""
    if is_docx(file):
        document = WordDocument(file)
        lines, left_out = document.paragraphs, [] if notes is None else document.notes
    elif pages.is_pdf(file):
        printed = pages.read_pages(file)
        lines = paragraphs_of(layout.lines_of(layout.without_furniture(printed)))
        left_out = pages.notes_on(printed)
    else:
        lines, left_out = file.text().splitlines(), []
        refuse_misread(file, lines, language)
    if notes is not None:
        notes += [about(file.name, note) for note in left_out]
    paragraphs = _filled(lines)
    refuse_other_language(file, paragraphs, language)
    return paragraphs


def read_document(file: Input, language: str, notes: list[Text] | None = None) -> list[Section]:
    """Text under no heading that names a section is the description."""
    sections = _sections(read_paragraphs(file, language, notes), language) or file.refuse(message("it holds no text"))
    if any(has_scripts(section.text) for section in sections) and is_docx(file):
        flattened = _filled(WordDocument(file, flatten=True).paragraphs)
        return with_flattened(sections, _sections(flattened, language))
    return sections


def _filled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def _sections(paragraphs: list[str], language: str) -> list[Section]:
    texts: dict[SectionKind, list[str]] = {kind: [] for kind in get_args(SectionKind)}
    kind: SectionKind = "description"
    for line in paragraphs:
        if title := _TITLE_LINE.fullmatch(line):
            texts["title"].append(title[1])
            kind = "description"
        elif heading := section_named(line):
            kind = heading
        elif line := _PARAGRAPH_NUMBER.sub("", line):
            if _CLAIM_LABEL.match(line):
                kind = "claims"
            elif _heading_word(line) in _FIRST_SUBHEADINGS:
                kind = "description"
            texts[kind].append(line)
            kind = "description" if kind == "title" else kind
    texts["claims"] = _whole_claims(texts["claims"])
    return [Section(kind, language, lines) for kind, lines in texts.items() if lines]


def section_named(line: str) -> SectionKind | None:
    return _HEADINGS.get(_heading_word(line))


def _heading_word(line: str) -> str:
    if len(line) > 40:
        return ""
    return re.sub(r"^\(\d\d\)|書類名|\W", "", unicodedata.normalize("NFKC", line).casefold())


def _whole_claims(lines: list[str]) -> list[str]:
    """A paragraph per claim, without its number. Where Word does the numbering, a claim ends at its full stop."""
    claims: list[list[str]] = []
    for line in lines:
        number = _CLAIM_LABEL.match(line) or _CLAIM_NUMBER.match(line)
        if number or not claims or (claims[-1] and claims[-1][-1].endswith((".", "。", "．"))):
            claims.append([])
        if text := line[number.end() :] if number else line:
            claims[-1].append(text)
    return [join_lines(claim) for claim in claims if claim]
