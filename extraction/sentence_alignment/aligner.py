"""Aligns a batch of documents in passes, each of which learns from the beads of the one before."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from extraction.sentence_alignment.lattice import SHAPES
from extraction.sentence_alignment.model import MATCH, SIDES, SOURCE, Matches, Model, Side, estimate
from extraction.sentence_alignment.scores import bead_scores, document_score
from extraction.sentence_alignment.search import search_section
from extraction.sentence_alignment.translations import WordTranslations, shared_words
from extraction.sentence_alignment.words import bags_of_words, is_heading, length_in_letters

GOOD_SCORE = 0.5
_PASSES = 3

Section = tuple[Sequence[str], Sequence[str]]  # Source sentences and target sentences.
_Numbers = list[NDArray[np.int64]]  # A section's sentences on each side, numbered over the whole batch.


@dataclass(frozen=True)
class Bead:
    """Sentences that translate each other, by their places in a section."""

    source: range
    target: range
    score: float

    @property
    def is_good(self) -> bool:
        return self.score >= GOOD_SCORE


@dataclass(frozen=True)
class DocumentAlignment:
    sections: list[list[Bead]]  # In the order of the source. All are empty if the members are no translations.
    score: float

    @property
    def is_translation(self) -> bool:
        return self.score >= GOOD_SCORE


def align_documents(
    documents: Sequence[Sequence[Section]], known: WordTranslations | None = None
) -> list[DocumentAlignment]:
    """Align pairs of members, section by section. The pairs of one call learn from each other, and from `known`."""
    sections = [section for document in documents for section in document]
    if not any(source and target for source, target in sections):
        return [DocumentAlignment([[] for _ in document], 0.0) for document in documents]
    sides = _read(sections, known)
    bounds = pairwise(np.cumsum([(0, 0)] + [(len(source), len(target)) for source, target in sections], axis=0))
    in_order = ([np.arange(firsts[side], lasts[side]) for side in SIDES] for firsts, lasts in bounds)
    numbered = [[next(in_order) for _ in document] for document in documents]
    usual = [(side.words.sum(axis=0) + 0.5) / (side.words.sum() + 500) for side in sides]
    found: list[list[Matches]] = []
    for _ in range(_PASSES):
        model = estimate(sides, _joined([matches for document in found for matches in document]))
        found = [_search_document(model, document, usual) for document in numbered]
    experience = sides[SOURCE].words.sum() + (known.word_count if known else 0)
    return [_scored(model, document, matches, experience) for document, matches in zip(numbered, found, strict=True)]


def _read(sections: list[Section], known: WordTranslations | None) -> list[Side]:
    texts = [[text for section in sections for text in section[side]] for side in SIDES]
    bags = bags_of_words(*texts)
    shared = shared_words(bags.source, bags.target)
    priors = [shared + counts for counts in known.counts_over(bags.hashes)] if known else [shared, shared]
    return [
        Side(words, np.array([length_in_letters(text) for text in side]), np.array(list(map(is_heading, side))), prior)
        for words, side, prior in zip((bags.source, bags.target), texts, priors, strict=True)
    ]


def _joined(matches: list[Matches]) -> Matches:
    return np.concatenate([np.zeros(0, MATCH), *matches])


def _all_sentences(sections: list[_Numbers]) -> _Numbers:
    return [np.concatenate([np.arange(0), *(section[side] for section in sections)]) for side in SIDES]


def _search_document(model: Model, sections: list[_Numbers], usual: list[NDArray[np.float64]]) -> list[Matches]:
    # Chance is what any sentence of this document would predict, or all those on its subject would look like pairs.
    sentences = _all_sentences(sections)
    counts = [model.sides[side].words[sentences[side]].sum(axis=0) for side in SIDES]
    frequencies = []
    for side, other in zip(SIDES, reversed(SIDES), strict=True):
        total = counts[side].sum()
        predicted = counts[other] @ model.sides[other].translations
        predicted *= total / max(predicted.sum(), 1)
        frequencies.append((predicted + 0.1 * counts[side] + 300 * usual[side]) / (total + 300))
    return [search_section(model, section, frequencies) for section in sections]


def _scored(model: Model, sections: list[_Numbers], found: list[Matches], experience: float) -> DocumentAlignment:
    comparable = [section for section in sections if all(map(len, section))]
    score = document_score(model, _joined(found), _all_sentences(comparable), experience)
    if score < GOOD_SCORE:
        return DocumentAlignment([[] for _ in sections], score)
    return DocumentAlignment([_beads(*both, score) for both in zip(sections, found, strict=True)], score)


def _beads(section: _Numbers, matches: Matches, weight: float) -> list[Bead]:
    if not len(matches):
        return []
    matches = matches[np.argsort(matches["first"][:, SOURCE])]
    firsts = matches["first"] - [numbers[0] for numbers in section]
    places = np.hstack([firsts, firsts + SHAPES[matches["shape"]]]).tolist()
    return [
        Bead(range(source, source_end), range(target, target_end), round(score * weight, 4))
        for (source, target, source_end, target_end), score in zip(places, bead_scores(matches).tolist(), strict=True)
    ]
