"""What the steps of a run pass to each other through the storage."""

from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import numpy as np

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes, positions_in
from extraction.candidates.evidence.sums import Evidence
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.terms import Terms
from extraction.methods import Knowledge
from extraction.phrases import Phrases
from extraction.word_alignment.model import AlignerCounts
from lexicon.mining import run_files
from lexicon.mining.steps.lexicon_state import LexiconState

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Artifact(Generic[Stored]):
    """Its files are told apart by `share`, the step that they are for, and `part`, the step that they are from."""

    name: str
    kind: type[Stored]


@dataclass(frozen=True)
class Model:
    """The sums over a corpus's links."""

    words: AlignerCounts
    phrases: PairCounts


@dataclass(frozen=True)
class ChangedTerms:
    """What came or went in one chunk."""

    terms: Hashes
    nested: Hashes  # Phrases inside the terms, which may be terms elsewhere.


@dataclass(frozen=True)
class AffectedTerms:
    hashes: Hashes  # In order. Among them are those that no longer occur, whose candidates go.
    terms: Terms

    def without(self, hashes: Hashes) -> Self:
        terms = self.terms.at(np.flatnonzero(positions_in(hashes, self.terms.hashes) < 0))
        return type(self)(self.hashes[positions_in(hashes, self.hashes) < 0], terms)


# These two outlive their run: the next one starts from them.
MODEL = Artifact(run_files.MODEL, Model)
LEXICON = Artifact(run_files.LEXICON, LexiconState)

FIRST_LINKS = Artifact("first-links", AlignerCounts)
WAVE_COUNTS = Artifact("wave-counts", AlignerCounts)
MODEL_CHANGES = Artifact("model-changes", Model)
PHRASE_CHANGES = Artifact("phrase-changes", Phrases)
CHANGED_TERMS = Artifact("changed-terms", ChangedTerms)
KNOWLEDGE = Artifact("knowledge", Knowledge)
AFFECTED_TERMS = Artifact("affected-terms", AffectedTerms)
TERMS_TO_RECOUNT = Artifact("terms-to-recount", Terms)
RECOUNTED_HASHES: Artifact[Hashes] = Artifact("recounted-hashes", np.ndarray)
TERMS_TO_SCORE = Artifact("terms-to-score", Terms)
SHARE_OFFSETS: Artifact[Array] = Artifact("share-offsets", np.ndarray)  # Into the terms to score.
SHARE_TERMS = Artifact("share-terms", AffectedTerms)
VOTES = Artifact("votes", PairCounts)
SHORTLIST = Artifact("shortlist", Shortlist)
SHARE_SHORTLIST = Artifact("share-shortlist", Shortlist)
EVIDENCE = Artifact("evidence", Evidence)
