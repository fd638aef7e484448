"""Whether the lexicon's terms were translated as it says."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from lexicon.formats.records import SegmentPair
from lexicon.messages import Message, grouped, message
from lexicon.translation.check.analysed_pair import Segment, by_key
from lexicon.translation.check.findings import Finding, Kind, Span, other_row
from lexicon.translation.check.terms.absences import absence, confusion, is_certain
from lexicon.translation.check.terms.senses import Sense, Translation, Vocabulary
from lexicon.translation.check.terms.term_finder import Cover, Occurrence
from lexicon.translation.check.terms.word_boundaries import is_word

# A pair, with the places of a term and of its translation.
_Use = tuple[SegmentPair, tuple[Span, ...], tuple[Span, ...]]
_Judged = list[tuple[Occurrence, Translation]]


class TermCheck:
    def __init__(
        self,
        vocabulary: Vocabulary,
        senses: dict[str, Sense],
        bans: list[Sense],
        unchecked: Collection[tuple[str, int]],
    ) -> None:
        self._vocabulary, self._senses, self._unchecked = vocabulary, senses, unchecked
        self._bans = {one.key: ban for ban in bans for one in ban.translations if not one.allowed}
        self._uses: dict[tuple[str, str], dict[Translation, list[_Use]]] = defaultdict(lambda: defaultdict(list))

    def check(self, segment: Segment) -> Iterator[Finding]:
        target, places = segment.target, by_key(segment.terms)
        judged = {key: _judged(self._senses[key], segment) for key in places}
        allowed = Cover(one for found in judged.values() for one, translation in found if translation.allowed)

        def is_at_fault(occurrence: Occurrence, translation: Translation | None) -> bool:
            """Not if it is the right translation of another term, or a part of one."""
            if not translation or translation.allowed or translation.entry in self._unchecked:
                return False
            return is_word(target, occurrence) and not allowed.holds(occurrence)

        reported: set[Occurrence] = set()
        for key, occurrences in places.items():
            sense, spans = self._senses[key], tuple(segment.source.span(one.first, one.last) for one in occurrences)
            right = [(one, its) for one, its in judged[key] if its.allowed]
            words = [(one, its) for one, its in right if is_word(target, one)]
            own = [(one, its) for one, its in words if not allowed.holds(one, strictly=True)]
            # Where each occurrence has its right translation, a forbidden word translates something else.
            is_complete = len({one.last for one, _ in own}) >= len(occurrences)
            wrong = [(one, its) for one, its in judged[key] if is_at_fault(one, its)]
            if wrong and not (is_complete and _has_other_origin(segment, wrong, own)):
                yield from _discouraged(segment, sense, wrong, spans)
                reported.update(one for one, _ in wrong)
            elif any(one.entry in self._unchecked for one in sense.translations):
                continue
            elif words:
                if len(own) == len(words) and any(is_certain(segment.source, one, sense) for one in occurrences):
                    self._note_use(segment, key, own, spans)
            elif sense.expected:
                finding = absence(segment, sense, occurrences, [one for one, _ in right])
                yield from filter(None, [finding or confusion(segment, sense, occurrences, self._vocabulary)])
        for one in segment.translations:
            if (ban := self._bans.get(one.key)) and one not in reported:
                translation = ban.judge(one.key, target.written(one.first, one.last))
                if translation and is_at_fault(one, translation):
                    yield from _discouraged(segment, ban, [(one, translation)], ())

    def inconsistencies(self) -> Iterator[Finding]:
        """Once all is checked: where a document leaves the translation that it uses most for a term."""
        for (_, key), uses in self._uses.items():
            usual = max(uses, key=lambda translation: (len(uses[translation]), translation.usage == "preferred"))
            rows, source = [pair.row for pair, _, _ in uses[usual]], self._senses[key].source
            for its, places in uses.items():
                for pair, here, there in places if its != usual else ():
                    if (row := other_row(pair, rows)) is None:
                        said = message(
                            "%(term)s here, but %(usual)s elsewhere in this row", term=its.text, usual=usual.text
                        )
                    elif len(rows) == 1:
                        said = message(
                            "%(term)s here, but %(usual)s in row %(row)s", term=its.text, usual=usual.text, row=row
                        )
                    else:
                        said = message(
                            "%(term)s here, but %(usual)s in row %(row)s and %(count)s more",
                            term=its.text,
                            usual=usual.text,
                            row=row,
                            count=grouped(len(rows) - 1),
                        )
                    yield Finding(
                        pair, Kind.INCONSISTENT, source, (usual.text,), its.text, said, here, there, its.entry
                    )

    def _note_use(self, segment: Segment, key: str, used: _Judged, spans: tuple[Span, ...]) -> None:
        if len(self._senses[key].expected) < 2:
            return
        places = defaultdict(list)
        for occurrence, translation in used:
            places[translation].append(segment.target.span(occurrence.first, occurrence.last))
        # With more translations than occurrences, some belong to other words, and there is no telling which.
        if len(places) == 1 or len(used) <= len(spans):
            for translation, target_spans in places.items():
                self._uses[segment.pair.place, key][translation].append((segment.pair, spans, tuple(target_spans)))


def _judged(sense: Sense, segment: Segment) -> _Judged:
    keys = {translation.key for translation in sense.translations}
    found = sorted(one for key in keys for one in segment.translations_by_key.get(key, ()))
    judged = ((one, sense.judge(one.key, segment.target.written(one.first, one.last))) for one in found)
    return [(one, translation) for one, translation in judged if translation]


def _has_other_origin(segment: Segment, wrong: _Judged, right: _Judged) -> bool:
    """Not if it has the same reference sign as the right translation, or is another spelling of it."""

    def marks(found: _Judged) -> set[str]:
        following = ("".join(segment.target.words[one.last : one.last + 4]) for one, _ in found)
        signs = {sign[1] for text in following if (sign := re.match(r"\(?(\d+)", text))}
        return signs | {one.key for one, _ in found}

    return marks(wrong).isdisjoint(marks(right))


def _discouraged(segment: Segment, sense: Sense, wrong: _Judged, spans: tuple[Span, ...]) -> Iterator[Finding]:
    for its in dict.fromkeys(translation for _, translation in wrong):
        places = tuple(segment.target.span(one.first, one.last) for one, translation in wrong if translation == its)
        kind = Kind(its.usage)
        said = _why_discouraged(kind, its.text, sense.source)
        yield Finding(segment.pair, kind, sense.source, sense.expected, its.text, said, spans, places, its.entry)


def _why_discouraged(kind: Kind, term: str, source: str) -> Message:
    if kind == Kind.FORBIDDEN:
        if source:
            return message("%(term)s is forbidden for %(source)s", term=term, source=source)
        return message("%(term)s is forbidden", term=term)
    if source:
        return message("%(term)s is deprecated for %(source)s", term=term, source=source)
    return message("%(term)s is deprecated", term=term)
