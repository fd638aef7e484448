"""Whether the lexicon's terms were translated as it says."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from extraction.languages.folding import compact_key
from extraction.languages.registry import UNSPACED
from extraction.tokens import NOUN
from lexicon.formats.records import SegmentPair
from lexicon.translation.check.findings import Finding, Kind, Span, other_place
from lexicon.translation.check.senses import Sense, Translation
from lexicon.translation.check.sentences import Sentence, stem
from lexicon.translation.check.term_finder import Occurrence

# jieba's dictionary joins these to a word without making another word of it: 电机中, 该电机, 自动化.
_LOOSE_BEFORE = frozenset("并该此本各每某其个之的和与或及在从对用将被由于为是有无非不未已可再新旧")
_LOOSE_AFTER = frozenset("中上下内外里前后间时处侧的地得们等为到成在于给了着过出好完性化式型状用和与或及是")
_SHORTEST_STEM = 4
_ENGLISH_VERB = re.compile(r"(?:[^e]en|i[sz]e|ify)$").search


@dataclass(slots=True)
class Segment:
    pair: SegmentPair
    source: Sentence
    target: Sentence
    # The lexicon's source terms, the longest having won, and every occurrence of any of their translations.
    terms: list[Occurrence] = field(default_factory=list)
    translations: list[Occurrence] = field(default_factory=list)


# A pair, with the places of a term and of its translation.
_Use = tuple[SegmentPair, tuple[Span, ...], tuple[Span, ...]]


class TermCheck:
    def __init__(self, senses: dict[str, Sense], bans: list[Sense]) -> None:
        self._senses = senses
        self._bans = {one.key: ban for ban in bans for one in ban.translations if not one.allowed}
        self._uses: dict[tuple[str, str], dict[Translation, list[_Use]]] = defaultdict(lambda: defaultdict(list))

    def check(self, segment: Segment) -> Iterator[Finding]:
        target = segment.target
        places: dict[str, list[Occurrence]] = defaultdict(list)
        for occurrence in segment.terms:
            places[occurrence.key].append(occurrence)
        judged = {key: _judged(self._senses[key], segment) for key in places}
        allowed = [(key, one) for key in places for one, translation in judged[key] if translation.allowed]

        def is_excused(occurrence: Occurrence) -> bool:
            """It is the right translation of another term, or a part of one."""
            return not is_word(target, occurrence) or any(occurrence.within(one) for _, one in allowed)

        reported: set[Occurrence] = set()
        for key, occurrences in places.items():
            sense, spans = self._senses[key], tuple(segment.source.span(one.first, one.last) for one in occurrences)
            wrong = [(one, its) for one, its in judged[key] if not its.allowed and not is_excused(one)]
            right = [(one, its) for one, its in judged[key] if its.allowed]
            certain = any(_is_certain(segment.source, one, sense) for one in occurrences)
            if wrong:
                yield from _discouraged(segment, sense, wrong, spans)
                reported.update(one for one, _ in wrong)
            elif words := [(one, its) for one, its in right if is_word(target, one)]:
                own = [(one, its) for one, its in words if not any(_inside(one, other) for _, other in allowed)]
                if certain and len(own) == len(words):
                    self._note_use(segment, key, own, spans)
            elif sense.expected and not all(_is_other_word(segment, one, sense) for one in occurrences):
                yield from _absence(segment, sense, occurrences, [one for one, _ in right], certain)
        for one in segment.translations:
            if (ban := self._bans.get(one.key)) and one not in reported and not is_excused(one):
                translation = ban.judge(one.key, target.written(one.first, one.last))
                if translation and not translation.allowed:
                    yield from _discouraged(segment, ban, [(one, translation)], ())

    def inconsistencies(self) -> Iterator[Finding]:
        """Once all is checked: where a document leaves the translation that it uses most for a term."""
        for (_, key), uses in self._uses.items():
            usual = max(uses, key=lambda translation: (len(uses[translation]), translation.usage == "preferred"))
            usual_pairs = [pair for pair, _, _ in uses[usual]]
            more = f" and {len(usual_pairs) - 1:,} more" if len(usual_pairs) > 1 else ""
            for translation, places in uses.items():
                for pair, here, there in places if translation != usual else ():
                    message = f"{translation.text} here, but {usual.text} {other_place(pair, usual_pairs)}{more}"
                    source = self._senses[key].source
                    yield Finding(
                        pair,
                        Kind.INCONSISTENT,
                        source,
                        (usual.text,),
                        translation.text,
                        message,
                        here,
                        there,
                        translation.entry,
                    )

    def _note_use(
        self, segment: Segment, key: str, used: list[tuple[Occurrence, Translation]], spans: tuple[Span, ...]
    ) -> None:
        if len(self._senses[key].expected) < 2:
            return
        places = defaultdict(list)
        for occurrence, translation in used:
            places[translation].append(segment.target.span(occurrence.first, occurrence.last))
        # With more translations than occurrences, some belong to other words, and there is no telling which.
        if len(places) == 1 or len(used) <= len(spans):
            for translation, target_spans in places.items():
                self._uses[segment.pair.place, key][translation].append((segment.pair, spans, tuple(target_spans)))


def is_word(sentence: Sentence, occurrence: Occurrence) -> bool:
    """False of 电机 in 发电机. Only in Chinese can an occurrence lie inside a word."""
    if sentence.language != "zh":
        return True
    # A longer term that runs over jieba's words is there all the same: 用户名将 is not 用户 and 名将.
    inner = range(occurrence.first + 1, occurrence.last)
    if len(inner) > 1 and any(map(sentence.starts_word, inner)):
        return True
    first, last = _whole_words(sentence, occurrence)
    before, after = sentence.words[first : occurrence.first], sentence.words[occurrence.last : last]
    # What is left over of a phrase such as 驱动电机 is a word itself.
    return (len(before) != 1 or before[0] in _LOOSE_BEFORE) and (len(after) != 1 or after[0] in _LOOSE_AFTER)


def _whole_words(sentence: Sentence, occurrence: Occurrence) -> tuple[int, int]:
    first, last = occurrence.first, occurrence.last
    while first and not sentence.starts_word(first):
        first -= 1
    while not sentence.starts_word(last):
        last += 1
    return first, last


def _inside(inner: Occurrence, outer: Occurrence) -> bool:
    return inner.within(outer) and not outer.within(inner)


def _judged(sense: Sense, segment: Segment) -> list[tuple[Occurrence, Translation]]:
    keys = {translation.key for translation in sense.translations}
    found = (one for one in segment.translations if one.key in keys)
    judged = ((one, sense.judge(one.key, segment.target.written(one.first, one.last))) for one in found)
    return [(one, translation) for one, translation in judged if translation]


def _is_certain(source: Sentence, occurrence: Occurrence, sense: Sense) -> bool:
    """False where the term is part of a compound that the lexicon lacks, or may be a verb spelt like the term."""
    if not (source.starts_word(occurrence.first) and source.starts_word(occurrence.last)):
        return False
    return not (_may_be_homograph(source, occurrence, sense) or source.in_compound(occurrence.first, occurrence.last))


def _may_be_homograph(source: Sentence, occurrence: Occurrence, sense: Sense) -> bool:
    """In English, "spaced" is a form of the verb "space", and an entry seldom says that it means the noun."""
    if source.language != "en" or sense.is_verb or _ENGLISH_VERB(sense.source):
        return False
    return not source.flags[occurrence.last - 1] & NOUN


def _is_other_word(segment: Segment, occurrence: Occurrence, sense: Sense) -> bool:
    """A German translation shows by its capital that the entry is a noun."""
    is_noun = segment.target.language == "de" and not any(map(str.islower, sense.expected))
    return is_noun and _may_be_homograph(segment.source, occurrence, sense)


def _discouraged(
    segment: Segment, sense: Sense, wrong: list[tuple[Occurrence, Translation]], spans: tuple[Span, ...]
) -> Iterator[Finding]:
    for translation in dict.fromkeys(translation for _, translation in wrong):
        places = tuple(segment.target.span(one.first, one.last) for one, its in wrong if its == translation)
        message = f"{translation.text} is {translation.usage}" + (f" for {sense.source}" if sense.source else "")
        kind = Kind(translation.usage)
        yield Finding(
            segment.pair,
            kind,
            sense.source,
            sense.expected,
            translation.text,
            message,
            spans,
            places,
            translation.entry,
        )


def _absence(
    segment: Segment, sense: Sense, occurrences: list[Occurrence], in_words: list[Occurrence], certain: bool
) -> Iterator[Finding]:
    """The target has none of the term's translations as a word of its own."""
    source, target = segment.source, segment.target
    places = [target.span(*_whole_words(target, one)) for one in in_words] or _in_longer_words(target, sense)
    found = target.text[slice(*places[0])] if places else ""
    if found and not (certain and target.language):
        return
    if found and target.language not in UNSPACED:
        stems = {stem(text) for text in sense.expected}
        # A word before the term may have gone into a compound with it: binding pair, Bindungspaar.
        is_qualified = all(one.first and source.flags[one.first - 1] & NOUN for one in occurrences)
        if is_qualified or any(stem(target.text[start:end]) in stems for start, end in places):
            return
    kind = Kind.MISSING if certain and (not found or target.language == "zh") else Kind.POSSIBLE
    message = f"the translation lacks {' or '.join(sense.expected)}"
    if found:
        message = f"{' or '.join(sense.expected)} is there only as part of {found}"
    elif not certain:
        message += f", but {sense.source} is used here in a longer term or in another way"
    entry, spans = sense.translations[0].entry, tuple(source.span(one.first, one.last) for one in occurrences)
    yield Finding(segment.pair, kind, sense.source, sense.expected, found, message, spans, tuple(places[:1]), entry)


def _in_longer_words(target: Sentence, sense: Sense) -> list[Span]:
    """The words that hold a translation's stem, as compounds and derived words do."""
    if target.language == "zh":
        return []
    starts = [one.key[: max(len(one.key) - 1, _SHORTEST_STEM)] for one in sense.translations if one.allowed]
    words = (compact_key(target.written(n, n + 1)).replace("-", "") for n in range(len(target.words)))
    return [
        target.span(n, n + 1)
        for n, word in enumerate(words)
        if any(word.startswith(start) or start in word[-len(start) - 3 :] for start in starts)
    ]
