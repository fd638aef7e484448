"""The two mining methods. They share tokens, links and phrases, and differ in their candidates and features."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, hash_strings
from extraction.blocks import Excerpt
from extraction.candidates.evidence import gathering, sums
from extraction.candidates.evidence.association import LinkCounts, associate
from extraction.candidates.evidence.presence import count_presence, without_the_term
from extraction.candidates.features import Approved, paper_features, wide_features
from extraction.candidates.pool import Pool, TargetTexts, make_pool
from extraction.candidates.projection import with_projected_terms
from extraction.candidates.proposals import paper, wide
from extraction.candidates.proposals.shortlist import MAX_RIVALS, Shortlist, shortlist
from extraction.candidates.terms import SoughtTerms, TermCounts, Terms
from extraction.chunks import Bitext, Segment, analyse, link, mirrored
from extraction.phrases import count_phrases
from extraction.word_alignment.aligner import align, sweeps_for
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts

PAPER = "paper"
WIDE = "wide"
_WIDE_RIVALS = 10
_LEAST_VOTES = 0.01


@dataclass(frozen=True)
class Knowledge:
    """What the whole corpus says. Each table comes a share at a time, and a reader keeps the rows that it needs."""

    links: Callable[[], Iterable[LinkCounts]]
    phrases: Callable[[], Iterable[PairCounts]]
    # For the frequencies of targets: a sample of the text, and how many times larger the corpus is.
    sample: Callable[[], tuple[Iterable[Excerpt], float]]


def propose(method: str, excerpt: Excerpt, terms: SoughtTerms, knowledge: Knowledge, threads: int = 1) -> PairCounts:
    if method == PAPER:
        return paper.propose(excerpt, terms, knowledge.phrases())
    return wide.propose(excerpt, terms, associate(knowledge.links(), excerpt.bitext.source.hashes), threads)


def choose_shortlist(method: str, terms: SoughtTerms, votes: Iterable[PairCounts]) -> Shortlist:
    size, least_share = (MAX_RIVALS, 0.0) if method == PAPER else (_WIDE_RIVALS, _LEAST_VOTES)
    return shortlist(terms, PairCounts.total(votes), size, least_share)


def gather(method: str, excerpt: Excerpt, listed: Shortlist, knowledge: Knowledge, threads: int = 1) -> sums.Evidence:
    associations = associate(knowledge.links(), excerpt.bitext.source.hashes)
    return gathering.gather(excerpt, listed, associations, knowledge.phrases(), method == PAPER, threads)


def count_targets(listed: Shortlist, knowledge: Knowledge) -> Array:
    """For each candidate, the sentence pairs that hold its target but not its term."""
    sample, scale = knowledge.sample()
    return without_the_term(count_presence(sample, listed), scale)


def describe(method: str, pool: Pool, approved: Approved) -> dict[str, Array]:
    if method == PAPER:
        return paper_features(pool)
    return wide_features(pool, approved)


def pool_of(
    method: str,
    languages: tuple[str, str],
    terms: Terms,
    text: Callable[[], Iterable[Excerpt]],
    knowledge: Knowledge,
    target_texts: TargetTexts,
) -> Pool:
    """Every stage in one go, for a number of terms that one process can hold. The text is read twice."""
    sought = terms.sought()
    listed = choose_shortlist(method, sought, (propose(method, excerpt, sought, knowledge) for excerpt in text()))
    gathered = (gather(method, excerpt, listed, knowledge) for excerpt in text())
    return make_pool(languages, terms, listed, sums.total(gathered, count_targets(listed, knowledge)), target_texts)


class AlignedText:
    """Parallel text aligned in memory as one chunk, for training and measuring validators."""

    def __init__(
        self, segments: Sequence[Segment], languages: tuple[str, str], tagged: Bitext, links: DirectedLinks
    ) -> None:
        self.segments, self.languages, self._tagged, self._links = segments, languages, tagged, links
        self._targets = {segment.id: segment.target for segment in segments}
        text = link(tagged, links)
        self._bitext = with_projected_terms(tagged, text, [segment.source for segment in segments], languages[0])
        self._words = LinkCounts.of(AlignerCounts.of(tagged.source, tagged.target, links))
        self._phrases = count_phrases(self._bitext, text)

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
        return Terms.among(TermCounts.of(self._bitext), None if keys is None else hash_strings(list(keys)))

    def pool(self, method: str, keys: Iterable[str] | None = None) -> Pool:
        text = [Excerpt(self._bitext, self._links)]
        knowledge = Knowledge(lambda: [self._words], lambda: [self._phrases], lambda: (text, 1))
        return pool_of(method, self.languages, self.terms(keys), lambda: text, knowledge, lambda _: self._targets)
