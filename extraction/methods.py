"""The two mining methods. They share tokens, links and phrases, and differ in their candidates and features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from extraction.bitext import Bitext, Linked, Segment, analyse, link
from extraction.candidates import evidence, paper, wide
from extraction.candidates.association import Associations, associate
from extraction.candidates.features import Approved, paper_features, wide_features
from extraction.candidates.pool import Pool, TargetTexts, make_pool
from extraction.candidates.shortlist import MAX_RIVALS, Shortlist, shortlist
from extraction.candidates.terms import TermCounts, Terms
from extraction.counts import PairCounts
from extraction.hashing import Array
from extraction.phrases import PhraseTable, count_phrases, phrase_table
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.model import AlignerCounts

PAPER = "paper"
WIDE = "wide"
_WIDE_RIVALS = 10


@dataclass(frozen=True)
class Knowledge:
    """What the whole corpus says about words and phrases."""

    associations: Associations
    phrases: PhraseTable

    @classmethod
    def of(cls, words: AlignerCounts, phrases: PairCounts) -> Self:
        return cls(associate(words), phrase_table(phrases))


def propose(method: str, bitext: Bitext, text: Linked, terms: Terms, knowledge: Knowledge) -> PairCounts:
    if method == PAPER:
        return paper.propose(bitext, text, terms, knowledge.phrases)
    return wide.propose(bitext, text, terms, knowledge.associations)


def choose_shortlist(method: str, terms: Terms, votes: Iterable[PairCounts]) -> Shortlist:
    return shortlist(terms, PairCounts.total(votes), MAX_RIVALS if method == PAPER else _WIDE_RIVALS)


def gather(bitext: Bitext, text: Linked, listed: Shortlist, knowledge: Knowledge) -> evidence.Evidence:
    return evidence.gather(bitext, text, listed, knowledge.associations, knowledge.phrases)


def describe(method: str, pool: Pool, approved: Approved) -> dict[str, Array]:
    return paper_features(pool) if method == PAPER else wide_features(pool, approved)


def pool_of(
    method: str,
    terms: Terms,
    chunks: Callable[[], Iterable[tuple[Bitext, Linked]]],
    knowledge: Knowledge,
    target_texts: TargetTexts,
) -> Pool:
    """Every stage in one go, for a number of terms that one process can hold. The chunks are read twice."""
    listed = choose_shortlist(method, terms, (propose(method, *chunk, terms, knowledge) for chunk in chunks()))
    gathered = evidence.total([gather(*chunk, listed, knowledge) for chunk in chunks()])
    return make_pool(terms, listed, gathered, target_texts)


class AlignedText:
    """Parallel text aligned in memory as one chunk, for training and measuring validators."""

    def __init__(self, segments: Sequence[Segment], source_language: str, target_language: str, seed: int = 0) -> None:
        self.source_language, self.target_language = source_language, target_language
        self._targets = {segment.id: segment.target for segment in segments}
        self._bitext = bitext = analyse(segments, source_language, target_language)
        nothing, sweeps = AlignerCounts.total([]), sweeps_for(len(segments))
        links = align(bitext.source, bitext.target, alike=bitext.alike, others=nothing, sweeps=sweeps, seed=seed)
        self._text = link(bitext, links)
        words = AlignerCounts.of(bitext.source, bitext.target, links)
        self._knowledge = Knowledge.of(words, count_phrases(bitext, self._text))

    def pool(self, method: str, wanted: Callable[[str], bool]) -> Pool:
        """The candidates of the terms, found as always, whose written form is wanted."""
        counts = [TermCounts.of(self._bitext)]
        found = Terms.total(counts)
        terms = Terms.total(counts, found.hashes[[number for number, form in enumerate(found.forms) if wanted(form)]])
        return pool_of(method, terms, lambda: [(self._bitext, self._text)], self._knowledge, lambda _: self._targets)
