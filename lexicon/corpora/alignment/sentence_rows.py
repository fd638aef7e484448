"""Two members as sentences for the aligner, and its beads as rows for the database."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from extraction.languages import base_language, sign_lists, split_sentences
from extraction.sentence_alignment import Bead, DocumentAlignment
from lexicon.corpora.alignment.storage import Row, digest, with_long_pairs_split
from lexicon.corpora.families.members import MemberPair
from lexicon.corpora.models import Alignment, Corpus, Document, Section, SentencePair

_UNSPACED = ("ja", "zh")
# JPO's XML has no headings as text, so CNIPA's would be merged into the sentence that follows them.
_HEADING = re.compile(
    r"【[^】]+】|(技术领域|背景技术|(发明|实用新型)内容|附图说明|具体实施方式|(附图标记|符号)说明)[:：]?"
)
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]")


@dataclass(frozen=True)
class _Side:
    section: Section | None
    sentences: list[str]
    signs: dict[str, str]


class Comparison:
    """The sections of two members that are to be set side by side."""

    def __init__(self, corpus: Corpus, members: MemberPair) -> None:
        self._corpus = corpus
        self._members = members
        sources = {kind: _side(section) for kind, section in members.source_sections.items()}
        targets = {kind: _side(section) for kind, section in members.target_sections.items()}
        is_own = Document.Kind.TEXT in (members.source.kind, members.target.kind)
        if is_own and sources.keys() != targets.keys():
            self._sides = {Section.Kind.DESCRIPTION.value: (_whole(sources), _whole(targets))}
        else:
            kinds = [kind for kind in Section.Kind.values if kind in sources and kind in targets]
            self._sides = {kind: (sources[kind], targets[kind]) for kind in kinds}

    @property
    def sentences(self) -> list[tuple[list[str], list[str]]]:
        return [(source.sentences, target.sentences) for source, target in self._sides.values()]

    def alignments(self, found: DocumentAlignment) -> list[tuple[Alignment, list[Row]]]:
        """Unsaved. Members that are no translations get alignments without rows, which record the verdict."""
        is_one_document = self._members.source == self._members.target
        # A title is too short for the aligner to judge, and an office's own titles translate each other.
        score = 1.0 if is_one_document and list(self._sides) == [Section.Kind.TITLE] else found.score
        results = []
        for (kind, (source, target)), beads in zip(self._sides.items(), found.sections, strict=True):
            if is_one_document and kind == Section.Kind.TITLE:
                beads = [Bead(range(len(source.sentences)), range(len(target.sentences)), 1.0)]
            alignment = self._alignment(kind, source, target, score)
            rows = self._rows(alignment, source.sentences, target.sentences, beads) if beads else []
            results.append((alignment, list(with_long_pairs_split(self._corpus, rows))))
            if found.is_translation and (signs := _sign_rows(source.signs, target.signs, score)):
                results.append((self._alignment(Alignment.Kind.SIGNS, source, target, score), signs))
        for alignment, rows in results:
            alignment.score = sum(row.score for row in rows) / max(len(rows), 1)
        return results

    def _alignment(self, kind: str, source: _Side, target: _Side, score: float) -> Alignment:
        return Alignment(
            corpus=self._corpus,
            kind=kind,
            source_document=self._members.source,
            target_document=self._members.target,
            source_section=source.section,
            target_section=target.section,
            document_score=round(score, 4),
            fingerprint=digest(self._members.source.checksum, self._members.target.checksum, kind),
        )

    def _rows(self, alignment: Alignment, sources: list[str], targets: list[str], beads: list[Bead]) -> list[Row]:
        """In the source's order. Unmatched sentences take places too, and are listed on the alignment."""
        rows: list[Row] = []
        matched = {index for bead in beads for index in bead.target}

        def leave(source: str, target: str) -> None:
            alignment.unmatched.append([len(rows) + len(alignment.unmatched) + 1, source, target])

        def leave_targets_from(index: int) -> None:
            while index < len(targets) and index not in matched:
                leave("", targets[index])
                index += 1

        leave_targets_from(0)
        reached = 0
        for bead in beads:
            for sentence in sources[reached : bead.source.start]:
                leave(sentence, "")
            reached = bead.source.stop
            rows.append(
                Row(
                    place=len(rows) + len(alignment.unmatched) + 1,
                    source=_joined(sources, bead.source, self._corpus.source_language),
                    target=_joined(targets, bead.target, self._corpus.target_language),
                    score=bead.score,
                    standing=(SentencePair.Standing.COUNTED if bead.is_good else SentencePair.Standing.DOUBTFUL).value,
                )
            )
            leave_targets_from(bead.target.stop)
        for sentence in sources[reached:]:
            leave(sentence, "")
        return rows


def _side(section: Section) -> _Side:
    if section.kind in (Section.Kind.TITLE, Section.Kind.CLAIMS):
        # A claim is one sentence, whatever full stops it holds.
        return _Side(section, section.text.split("\n"), {})
    listed = sign_lists(section.text, section.language) if section.kind == Section.Kind.DESCRIPTION else []
    terms = sorted({_plain(term) for _, term in listed}, key=len, reverse=True)
    lines = [line for line in section.text.split("\n") if not (_HEADING.fullmatch(line) or _only_lists(line, terms))]
    # A sign that is listed with two terms says nothing about which is whose translation.
    mentions = Counter(sign for sign, _ in listed)
    signs = {sign: term for sign, term in listed if mentions[sign] == 1}
    return _Side(section, split_sentences("\n".join(lines), section.language), signs)


def _only_lists(line: str, terms: list[str]) -> bool:
    """Whether the line is part of the list of signs, which is paired by sign and must not count again as a sentence."""
    if not terms or not any(map(str.isdigit, line[:8])):
        return False
    rest = _plain(line)
    for term in terms:
        rest = rest.replace(term, " ")
    return not _WORD.search(rest)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _whole(sides: dict[str, _Side]) -> _Side:
    sentences = [sentence for side in sides.values() for sentence in side.sentences]
    return _Side(None, sentences, {sign: term for side in sides.values() for sign, term in side.signs.items()})


def _sign_rows(source: dict[str, str], target: dict[str, str], score: float) -> list[Row]:
    shared = [sign for sign in source if sign in target]
    return [Row(place, source[sign], target[sign], sign, round(score, 4)) for place, sign in enumerate(shared, 1)]


def _joined(sentences: list[str], span: range, language: str) -> str:
    return ("" if base_language(language) in _UNSPACED else " ").join(sentences[span.start : span.stop])
