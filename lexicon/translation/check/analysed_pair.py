"""One pair of texts, with all that the checks have found in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from lexicon.formats.records import SegmentPair
from lexicon.translation.check.scope.reading import Reading
from lexicon.translation.check.sentences import Sentence
from lexicon.translation.check.terms.term_finder import Occurrence
from lexicon.translation.check.terms.word_boundaries import LooseSearch


@dataclass
class Segment:
    pair: SegmentPair
    ours: Reading
    theirs: Reading
    # The lexicon's source terms, the longest having won, and every occurrence of any of their translations.
    terms: list[Occurrence] = field(default_factory=list)
    translations: list[Occurrence] = field(default_factory=list)

    @property
    def source(self) -> Sentence:
        return self.ours.sentence

    @property
    def target(self) -> Sentence:
        return self.theirs.sentence

    @cached_property
    def translations_by_key(self) -> dict[str, list[Occurrence]]:
        return by_key(self.translations)

    @cached_property
    def loose(self) -> LooseSearch:
        return LooseSearch(self.target, self.theirs.text)


def by_key(occurrences: list[Occurrence]) -> dict[str, list[Occurrence]]:
    places = defaultdict(list)
    for occurrence in occurrences:
        places[occurrence.key].append(occurrence)
    return places
