"""Candidates labelled by a gold list, and how well a validator does on them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from extraction.arrays.hashing import Array
from extraction.candidates.evidence.measures import MEASURES
from extraction.candidates.evidence.sums import WINS
from extraction.candidates.pool import Pool
from extraction.candidates.ranking import judge
from extraction.languages import dictionary_form, identity_key, search_key
from extraction.methods import AlignedText, describe
from extraction.validation.feature_groups import CHARACTER_FEATURES
from extraction.validation.model import Validator
from extraction.validation.svm import fit_validator

# Above what is asked of a validator, since recall on a new corpus varies by several points.
TUNING_RECALL = {"paper": 0.68, "wide": 0.88}
REVERSED_WEIGHT = 0.25  # A gold list that is read backwards lacks most synonyms.
EXCERPT_WEIGHT = 0.125  # They repeat the same terms many times.
_EXCERPTS = {1: 150, 5: 45, 30: 15, 120: 6, 400: 6}  # How many of each size, in sentence pairs.


@dataclass(frozen=True)
class Labelled:
    pool: Pool
    features: dict[str, Array]
    right: Array
    gold_terms: int  # Those that the text gave no candidate for too.

    @property
    def terms(self) -> Array:
        return self.pool.terms.hashes[self.pool.term_of]


class Examples(NamedTuple):
    """Candidates to train on."""

    features: dict[str, Array]
    right: Array
    terms: Array
    weights: Array


class Quality(NamedTuple):
    top1: float  # Gold terms whose best-scored target is right.
    precision: float  # Validated pairs that are right.
    recall: float  # Gold terms with a right validated pair.


def target_keys(pool: Pool, language: str) -> list[str]:
    return [identity_key(dictionary_form(target, language), language) for target in pool.targets]


def label(
    text: AlignedText, method: str, gold: Iterable[tuple[str, str]], glossary: Iterable[tuple[str, str]] = ()
) -> Labelled:
    """The glossary plays the part of a lexicon's approved entries."""
    translations = defaultdict(set)
    for source, target in gold:
        translations[identity_key(source, text.languages[0])].add(identity_key(target, text.languages[1]))
    approved = defaultdict(list)
    for source, target in glossary:
        approved[search_key(source)].append(search_key(target))
    pool = text.pool(method, translations.keys())
    pairs = zip(pool.term_of, target_keys(pool, text.languages[1]), strict=True)
    right = np.array([key in translations[pool.terms.keys[term]] for term, key in pairs], bool)
    return Labelled(pool, describe(method, pool, dict(approved)), right, len(translations))


def swapped(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(target, source) for source, target in pairs]


def label_excerpts(text: AlignedText, method: str, gold: Sequence[tuple[str, str]]) -> list[Labelled]:
    """Stretches of the text aligned by themselves, in both directions: jobs from one sentence to one patent.

    They show a validator how little the links of a small corpus mean. In most, a term is cut out of one side, to show
    that the best candidate can still be wrong.
    """
    rng = random.Random(0)
    excerpts: list[Labelled] = []
    for size, count in _EXCERPTS.items():
        for number in range(count if 3 * size < len(text.segments) else 0):
            first = rng.randrange(len(text.segments) - size)
            segments = text.segments[first : first + size]
            sources, targets = " ".join(one.source for one in segments), " ".join(one.target for one in segments)
            # Where the gold's translation is absent, another right one would be labelled wrong.
            present = [(source, target) for source, target in gold if source in sources and target in targets]
            if not present:
                continue
            source, target = rng.choice(present)
            if number % 3 == 1:
                segments = [one._replace(target=one.target.replace(target, "")) for one in segments]
            elif number % 3 == 2:
                segments = [one._replace(source=one.source.replace(source, "")) for one in segments]
            excerpt = AlignedText.of(segments, *text.languages)
            for one, pairs, held in (excerpt, gold, present), (excerpt.reversed(), swapped(gold), swapped(present)):
                terms = {term for term, _ in held}
                excerpts.append(label(one, method, [pair for pair in pairs if pair[0] in terms]))
    return excerpts


def gold_examples(labelled: Labelled, weight: float = 1.0) -> Examples:
    """Leaves out two kinds of label on which gold lists mislead, and targets that could never be validated.

    They abbreviate (绝对 for 绝对路径), which would teach that cutting a word is fine. And they lack synonyms, which
    would teach that a term's usual translation is wrong however well it fits its sentences.
    """
    pool = labelled.pool
    means = pool.evidence.sums / pool.frequencies[:, None]
    whole_words = means[:, [MEASURES.index("starts_word"), MEASURES.index("ends_word")]].min(axis=1) >= 0.5
    fits = means[:, [WINS, MEASURES.index("consistent")]].min(axis=1) >= 0.7
    usual = (pool.frequencies > 1) & (pool.frequencies >= 0.4 * pool.term_frequencies[pool.term_of])
    likely_synonym = whole_words & fits & usual
    rows = np.where(labelled.right, whole_words, ~likely_synonym) & pool.well_formed
    features = {name: values[rows] for name, values in labelled.features.items()}
    return Examples(features, labelled.right[rows], labelled.terms[rows], np.full(rows.sum(), weight))


def train_on(method: str, parts: Sequence[Examples], without: Collection[str] = ()) -> Validator:
    """Its threshold is 0.5, for the caller to tune."""
    names = [name for name in parts[0].features if name not in without]
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in names}
    right, terms, weights = (np.concatenate(column) for column in list(zip(*parts, strict=True))[1:])
    # Some terms are shown as if their languages shared no script, so that one validator serves every pair.
    for name in features.keys() & CHARACTER_FEATURES:
        features[name][terms % 4 == 0] = 0
    return fit_validator(method, features, right, terms, weights)


def with_recall(validator: Validator, sets: Sequence[Labelled], recall: float) -> Validator:
    """With the highest threshold at which every set has that recall, among those sets that can reach it."""
    thresholds = [threshold for labelled in sets if (threshold := _threshold_for_recall(labelled, validator, recall))]
    return replace(validator, threshold=min(thresholds, default=validator.threshold))


def quality(labelled: Labelled, validator: Validator) -> Quality:
    term_of, right = labelled.pool.term_of, labelled.right
    verdicts = judge(labelled.pool, validator.scores(labelled.features), validator.threshold)
    _, firsts = np.unique(term_of[verdicts.kept], return_index=True)
    return Quality(
        right[verdicts.kept[firsts]].sum() / labelled.gold_terms,
        right[verdicts.validated].sum() / max(1, verdicts.validated.sum()),
        len(np.unique(term_of[verdicts.validated & right])) / labelled.gold_terms,
    )


def _threshold_for_recall(labelled: Labelled, validator: Validator, recall: float) -> float | None:
    """The highest threshold at which that share of the gold's terms has a right validated pair, if any does."""
    verdicts = judge(labelled.pool, validator.scores(labelled.features), 1.0)
    best = np.zeros(len(labelled.pool.terms.hashes))
    np.maximum.at(
        best,
        labelled.pool.term_of,
        verdicts.scores * (labelled.right & labelled.pool.well_formed & (verdicts.uses > 0)),
    )
    found, needed = -np.sort(-best[best > 0]), max(1, int(np.ceil(recall * labelled.gold_terms)))
    return float(found[needed - 1]) if needed <= len(found) else None
