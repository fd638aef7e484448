"""The two mining methods. They share tokens, links and phrases, and differ in their candidates and features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, hash_strings
from extraction.candidates.evidence import gathering
from extraction.candidates.evidence.association import Associations, associate
from extraction.candidates.evidence.sums import Evidence
from extraction.candidates.features import Approved, paper_features, wide_features
from extraction.candidates.pool import Pool, TargetTexts, make_pool
from extraction.candidates.proposals import paper, wide
from extraction.candidates.proposals.shortlist import MAX_RIVALS, Shortlist, shortlist
from extraction.candidates.terms import TermCounts, Terms
from extraction.chunks import Chunks, Segment, analyse, link
from extraction.languages import base_language
from extraction.languages.registry import UNSPACED
from extraction.phrases import PhraseTable, count_phrases, phrase_table
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.model import AlignerCounts

PAPER = "paper"
WIDE = "wide"
_WIDE_RIVALS = 10
_LEAST_VOTES = 0.01


@dataclass(frozen=True)
class Knowledge:
    """What the whole corpus says about words and phrases."""

    associations: Associations
    phrases: PhraseTable

    @classmethod
    def of(cls, words: AlignerCounts, phrases: PairCounts, ranked: bool = True) -> Self:
        """Only the paper's method needs the phrases `ranked`."""
        return cls(associate(words), phrase_table(phrases, ranked))


def propose(method: str, chunks: Chunks, terms: Terms, knowledge: Knowledge) -> PairCounts:
    if method == PAPER:
        return PairCounts.total(paper.propose(chunks, terms, knowledge.phrases))
    return PairCounts.total(wide.propose(chunks, terms, knowledge.associations))


def choose_shortlist(method: str, terms: Terms, votes: Iterable[PairCounts]) -> Shortlist:
    size, least_share = (MAX_RIVALS, 0.0) if method == PAPER else (_WIDE_RIVALS, _LEAST_VOTES)
    return shortlist(terms, PairCounts.total(votes), size, least_share)


def gather(chunks: Chunks, listed: Shortlist, knowledge: Knowledge) -> Evidence:
    return gathering.gather(chunks, listed, knowledge.associations, knowledge.phrases)


def describe(method: str, pool: Pool, languages: tuple[str, str], approved: Approved) -> dict[str, Array]:
    if method == PAPER:
        return paper_features(pool)
    return wide_features(pool, approved, shared_script=all(base_language(code) in UNSPACED for code in languages))


def pool_of(
    method: str, terms: Terms, chunks: Callable[[], Chunks], knowledge: Knowledge, target_texts: TargetTexts
) -> Pool:
    """Every stage in one go, for a number of terms that one process can hold. The chunks are read twice."""
    listed = choose_shortlist(method, terms, [propose(method, chunks(), terms, knowledge)])
    return make_pool(terms, listed, gather(chunks(), listed, knowledge), target_texts)


class AlignedText:
    """Parallel text aligned in memory as one chunk, for training and measuring validators."""

    def __init__(self, segments: Sequence[Segment], source_language: str, target_language: str, seed: int = 0) -> None:
        self.languages = source_language, target_language
        self.segments = segments
        self._targets = {segment.id: segment.target for segment in segments}
        self._bitext = bitext = analyse(segments, source_language, target_language)
        nothing, sweeps = AlignerCounts.total([]), sweeps_for(len(segments))
        links = align(bitext.source, bitext.target, alike=bitext.alike, others=nothing, sweeps=sweeps, seed=seed)
        self._links = links
        words = AlignerCounts.of(bitext.source, bitext.target, links)
        self._knowledge = Knowledge.of(words, count_phrases(bitext, link(bitext, links)))

    def pool(self, method: str, keys: Iterable[str]) -> Pool:
        """The candidates of those terms, found as always, that have one of these identity keys."""
        terms = Terms.total([TermCounts.of(self._bitext)], hash_strings(list(keys)))
        return pool_of(method, terms, lambda: [(self._bitext, self._links)], self._knowledge, lambda _: self._targets)
