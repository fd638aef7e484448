"""The numbers that a validator judges a candidate by."""

import re
from collections.abc import Container, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from extraction.arrays.hashing import Array
from extraction.candidates.evidence import sums as evidence
from extraction.candidates.evidence.measures import MEASURES
from extraction.candidates.pool import Pool
from extraction.languages import UNSPACED, base_language, search_key
from extraction.validation.feature_groups import CHARACTER_FEATURES

Approved = Mapping[str, Sequence[str]]  # Approved translations, both sides as search keys.

BAND_ENDS = (1, 5, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 10000)
_SMALL_DIFFERENCE = 105
_NOT_HAN = re.compile(r"[^\n㐀-鿿]+")
_NOT_DIGIT = re.compile(r"[^\n0-9]+")
_NOT_LATIN = re.compile(r"[^\n0-9a-zà-ÿ]+")


def frequency_band(frequencies: Array) -> Array:
    """The paper's 13 bands, numbered from 1."""
    return np.searchsorted(BAND_ENDS, frequencies) + 1


def paper_features(pool: Pool) -> dict[str, Array]:
    maxima, source_frequencies = pool.evidence.maxima, pool.term_frequencies[pool.term_of]
    return {
        "source_band": frequency_band(source_frequencies),
        "target_band": frequency_band(pool.evidence.target_frequencies),
        "probability": maxima[:, evidence.PROBABILITY],
        # Ranks and numbers of candidates have long tails, which a polynomial would follow off to infinity.
        "rank": -np.log(np.maximum(maxima[:, evidence.INVERSE_RANK], 0.001)),
        "pair_band": frequency_band(pool.frequencies),
        "small_difference": source_frequencies - pool.frequencies <= _SMALL_DIFFERENCE,
        "candidates": np.log(pool.shortlist.proposed[pool.term_of]),
        "consistent": pool.evidence.sums[:, MEASURES.index("consistent")] / pool.frequencies,
        "composition": maxima[:, evidence.COMPOSITION],
    }


def wide_features(pool: Pool, approved: Approved) -> dict[str, Array]:
    """The features of shared characters are all 0 unless both languages are written in Han characters."""
    sums, maxima, pairs = pool.evidence.sums, pool.evidence.maxima, pool.frequencies
    source_frequencies = pool.term_frequencies[pool.term_of]
    source_keys, targets = _search_keys(pool.terms.forms), _search_keys(pool.targets)
    languages, shared_script = pool.languages, pool.shares_script
    characters = dict.fromkeys(CHARACTER_FEATURES, np.zeros(len(targets)))
    if shared_script and targets:
        characters["shared_script"] = np.ones(len(targets))
        characters["tokens_per_part"] = np.log(maxima[:, evidence.TARGET_TOKENS] / maxima[:, evidence.TERM_TOKENS])
        characters |= _shared("han", _NOT_HAN, source_keys, pool.term_of, targets)
        characters |= _shared("latin", _NOT_LATIN, source_keys, pool.term_of, targets)
    # One word, or a German compound, has no parts to compose, and is its own only part.
    indivisible = (maxima[:, evidence.TERM_TOKENS] == 1) | (
        (maxima[:, evidence.TARGET_TOKENS] == 1) & (not shared_script)
    )
    fits = sums[:, evidence.FIT] / pairs
    best_fits = np.full(len(pool.terms.hashes), -np.inf)
    np.maximum.at(best_fits, pool.term_of, fits)
    return {
        **{name: sums[:, column] / pairs for column, name in enumerate(MEASURES)},
        # Counts enter as 1 / sqrt(n), which stays within what the validator has seen however large the corpus grows.
        "term_rarity": source_frequencies**-0.5,
        "pair_rarity": pairs**-0.5,
        "share_of_term": pairs / source_frequencies,
        "share_of_target": np.sqrt(pairs / pool.evidence.target_frequencies),
        "votes": np.sqrt(pool.shortlist.votes),
        "wins": sums[:, evidence.WINS] / pairs,
        "fit_behind_best": np.minimum(best_fits[pool.term_of] - fits, 3),
        "probability": np.sqrt(maxima[:, evidence.PROBABILITY]),
        "composition": np.where(indivisible, maxima[:, evidence.PROBABILITY], maxima[:, evidence.COMPOSITION]) ** 0.25,
        **characters,
        "approved_parts": _approved_parts(pool, source_keys, targets, approved),
        "source_spaced": np.full(len(targets), base_language(languages[0]) not in UNSPACED, float),
        "target_spaced": np.full(len(targets), base_language(languages[1]) not in UNSPACED, float),
        "digits_differ": _digits(source_keys)[pool.term_of] != _digits(targets),
        "length_ratio": np.log((_sizes(pool.targets) + 2) / (_sizes(pool.terms.forms)[pool.term_of] + 2)),
    }


def _search_keys(texts: Sequence[str]) -> list[str]:
    keys = {text: search_key(text) for text in set(texts)}
    return [keys[text] for text in texts]


def _digits(keys: Sequence[str]) -> Array:
    return np.array(_NOT_DIGIT.sub("", "\n".join(keys)).split("\n")[: len(keys)], object)


def _sizes(texts: Sequence[str]) -> Array:
    """Lengths that compare across scripts: a Han character says about as much as four letters, or two kana."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    totals = np.append(0, np.cumsum(np.select([codes >= ord("㐀"), codes >= ord("ぁ")], [4, 2], 1)))
    return np.diff(totals[np.cumsum([0, *map(len, texts)])])


def _shared(
    script: str, others: re.Pattern[str], sources: list[str], term_of: Array, targets: list[str]
) -> dict[str, Array]:
    """How much of each side's characters in one script the other side has too, and how much it lacks."""
    ours = np.array(others.sub("", "\n".join(sources)).split("\n"), object)[term_of]
    theirs = others.sub("", "\n".join(targets)).split("\n")
    common = cpdist(ours, theirs, scorer=LCSseq.similarity)
    source_lengths, target_lengths = np.array(list(map(len, sources)))[term_of], np.array(list(map(len, targets)))
    return {
        f"{script}_shared": 2 * common / np.maximum(source_lengths + target_lengths, 1),
        f"{script}_lost": (np.array(list(map(len, ours))) - common) / np.maximum(source_lengths, 1),
        f"{script}_added": (np.array(list(map(len, theirs))) - common) / np.maximum(target_lengths, 1),
    }


def _approved_parts(pool: Pool, sources: list[str], targets: list[str], approved: Approved) -> Array:
    """The part of the term made of approved terms whose translation the target holds, less the part whose it lacks."""
    support = np.zeros(len(targets))
    for term, source in enumerate(sources if approved else ()):
        for part in approved_parts_of(source, approved):
            for row in range(pool.shortlist.offsets[term], pool.shortlist.offsets[term + 1]):
                held = any(translation in targets[row] for translation in approved[part])
                support[row] += (1 if held else -1) * len(part) / len(source)
    return support


def approved_parts_of(term: str, approved: Container[str]) -> list[str]:
    """The whole term is left out: its own entry is a verdict, not evidence."""
    parts, start = [], 0
    while start < len(term) - 1:
        ends = range(len(term) - (start == 0), start + 1, -1)
        end = next((end for end in ends if term[start:end] in approved), None)
        if end:
            parts.append(term[start:end])
        start = end or start + 1
    return parts
