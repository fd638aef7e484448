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
from extraction.candidates.projection import with_projected_terms
from extraction.candidates.proposals import paper, wide
from extraction.candidates.proposals.shortlist import MAX_RIVALS, Shortlist, shortlist
from extraction.candidates.terms import TermCounts, Terms
from extraction.chunks import Bitext, Chunks, Segment, analyse, link, mirrored
from extraction.phrases import PhraseTable, count_phrases, phrase_table
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.links import DirectedLinks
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
    return wide_features(pool, approved, languages)


def pool_of(
    method: str, terms: Terms, chunks: Callable[[], Chunks], knowledge: Knowledge, target_texts: TargetTexts
) -> Pool:
    """Every stage in one go, for a number of terms that one process can hold. The chunks are read twice."""
    listed = choose_shortlist(method, terms, [propose(method, chunks(), terms, knowledge)])
    return make_pool(terms, listed, gather(chunks(), listed, knowledge), target_texts)


class AlignedText:
    """Parallel text aligned in memory as one chunk, for training and measuring validators."""

    def __init__(
        self, segments: Sequence[Segment], languages: tuple[str, str], tagged: Bitext, links: DirectedLinks
    ) -> None:
        self.segments, self.languages, self._tagged, self._links = segments, languages, tagged, links
        self._targets = {segment.id: segment.target for segment in segments}
        text = link(tagged, links)
        self._bitext = with_projected_terms(tagged, text, [segment.source for segment in segments], languages[0])
        words = AlignerCounts.of(tagged.source, tagged.target, links)
        self._knowledge = Knowledge.of(words, count_phrases(self._bitext, text))

    @classmethod
    def of(cls, segments: Sequence[Segment], source_language: str, target_language: str) -> Self:
        bitext, nothing = analyse(segments, source_language, target_language), AlignerCounts.total([])
        sweeps = sweeps_for(len(segments))
        links = align(bitext.source, bitext.target, alike=bitext.alike, others=nothing, sweeps=sweeps, seed=0)
        return cls(segments, (source_language, target_language), bitext, links)

    def reversed(self) -> "AlignedText":
        """The aligner treats both sides alike, so the other direction can use the same links."""
        segments = [one._replace(source=one.target, target=one.source) for one in self.segments]
        source, target = self.languages
        tagged = mirrored(self._tagged, [segment.source for segment in segments], target)
        return AlignedText(
            segments, (target, source), tagged, DirectedLinks(self._links.of_target, self._links.of_source)
        )

    def terms(self, keys: Iterable[str] | None = None) -> Terms:
        """The terms, found as always, that have one of these identity keys; or all."""
        return Terms.total([TermCounts.of(self._bitext)], None if keys is None else hash_strings(list(keys)))

    def pool(self, method: str, keys: Iterable[str] | None = None) -> Pool:
        terms = self.terms(keys)
        return pool_of(method, terms, lambda: [(self._bitext, self._links)], self._knowledge, lambda _: self._targets)
