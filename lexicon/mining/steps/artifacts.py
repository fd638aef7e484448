"""What the steps of a run pass to each other through the storage."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes
from extraction.arrays.packing import unpack
from extraction.arrays.shares import Share
from extraction.blocks import Excerpt
from extraction.candidates.evidence.association import LinkCounts
from extraction.candidates.evidence.sums import Evidence
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.terms import SoughtTerms, TermCounts, Terms
from extraction.chunks import TaggedSide
from extraction.phrases import Phrases
from extraction.word_alignment.links import DirectedLinks
from extraction.word_alignment.model import AlignerCounts
from lexicon.mining import run_files
from lexicon.mining.models import Run
from lexicon.mining.steps.lexicon_state import LexiconState
from lexicon.storage import storage

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Artifact(Generic[Stored]):
    """Its files are told apart by `share`, the step that they are for, and `part`, the step that they are from."""

    name: str
    kind: type[Stored]

    def files(self, run: Run, **which: object) -> Iterator[Stored]:
        """One at a time, and in order, whichever step finished first."""
        paths = run.files.filter(name=self.name, **which).order_by("share", "part").values_list("path", flat=True)
        for path in list(paths):
            with storage.open(path) as file:
                data = file.read()
            yield unpack(self.kind, data)

    def file(self, run: Run, **which: object) -> Stored:
        [value] = self.files(run, **which)
        return value

    def overlapping(self, run: Run | None, share: Share) -> Iterator[Stored]:
        """Of a table with a file for each share, however many it was split into."""
        if run:
            yield from self.files(run, share__in=share.overlapping(run.files.filter(name=self.name).count()))


@dataclass(frozen=True)
class TermChanges:
    counts: TermCounts
    affected: Hashes  # Those that came or went in some sentence pair.


@dataclass(frozen=True)
class LinkChanges:
    words: AlignerCounts
    phrases: PairCounts


@dataclass(frozen=True)
class AffectedTerms:
    hashes: Hashes  # In order. Among them are those that no longer occur, whose candidates go.
    terms: Terms

    def part(self, share: Share) -> Self:
        return type(self)(self.hashes[share.holds(self.hashes)], self.terms.part(share))


# These outlive their run: the next one starts from them. The counts are split by the hash of their source side.
WORD_COUNTS = Artifact(run_files.WORD_COUNTS, AlignerCounts)
LINK_COUNTS = Artifact(run_files.LINK_COUNTS, LinkCounts)
PHRASE_COUNTS = Artifact(run_files.PHRASE_COUNTS, PairCounts)
TERM_COUNTS = Artifact(run_files.TERM_COUNTS, TermCounts)
LEXICON = Artifact(run_files.LEXICON, LexiconState)

TAGGED_SIDE = Artifact("tagged-side", TaggedSide)
FIRST_LINKS = Artifact("first-links", DirectedLinks)
FINAL_LINKS = Artifact("final-links", DirectedLinks)
FIRST_COUNTS = Artifact("first-counts", AlignerCounts)
WAVE_COUNTS = Artifact("wave-counts", AlignerCounts)
LINK_CHANGES = Artifact("link-changes", LinkChanges)
TERM_CHANGES = Artifact("term-changes", TermChanges)
PHRASE_CHANGES = Artifact("phrase-changes", Phrases)
CHANGED_NESTED: Artifact[Hashes] = Artifact("changed-nested", np.ndarray)  # Phrases inside terms.
AFFECTED_TERMS = Artifact("affected-terms", AffectedTerms)
SOUGHT_TERMS = Artifact("sought-terms", SoughtTerms)
EXCERPT = Artifact("excerpt", Excerpt)
VOTES = Artifact("votes", PairCounts)
SHORTLIST = Artifact("shortlist", Shortlist)
TARGET_COUNTS: Artifact[Array] = Artifact("target-counts", np.ndarray)
EVIDENCE = Artifact("evidence", Evidence)
