"""A range of terms with all that is known of their candidates, ready to be described and judged."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from extraction.arrays.counts import group_starts
from extraction.arrays.hashing import Array
from extraction.arrays.kernels import kernel
from extraction.candidates.evidence.measures import MEASURES
from extraction.candidates.evidence.sums import PAIRS, Evidence
from extraction.candidates.proposals.shortlist import Shortlist
from extraction.candidates.terms import Terms
from extraction.languages import UNSPACED, base_language

TargetTexts = Callable[[Sequence[int]], Mapping[int, str]]

# A tagger errs now and then, so a target need not be a noun phrase in all its sentences.
_LEAST_AS_NOUN_PHRASE = 0.1
_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]+[)）\]](?=.)")  # ポリ(メタ)アクリレート
_INSIDE_WORD = re.compile("(?<=[A-Za-zß-ÿ])-?[A-Za-zß-ÿ]|(?<=[a-zß-ÿ]-)[A-Za-zÀ-ÿ]").match
_STRAY_MARK = re.compile(
    r"""[()（）\[\]{}<>「」『』【】《》〈〉"“”„«»、。;；:：!！?？=%…—–]|[,，](?!\w[-,'])|\. |^\W|\s-|[-/]$"""
).search


@dataclass(frozen=True)
class Pool:
    languages: tuple[str, str]
    terms: Terms
    shortlist: Shortlist
    evidence: Evidence
    term_of: Array  # Each candidate's term.
    targets: list[str]  # As written in most of the candidate's examples.
    written: list[str]  # The target in each example.
    example_offsets: Array
    containers: Array  # For each candidate, a bit for each rival whose text holds it.
    well_formed: Array  # Whether the target is one whole noun phrase.

    @property
    def term_frequencies(self) -> Array:
        """Sentence pairs that hold each term, alone or inside a longer one."""
        return self.evidence.term_frequencies(len(self.terms.hashes))

    @property
    def shares_script(self) -> bool:
        """Whether both languages are written in Han characters."""
        return all(base_language(code) in UNSPACED for code in self.languages)

    @property
    def frequencies(self) -> Array:
        return self.evidence.sums[:, PAIRS]


def make_pool(
    languages: tuple[str, str], terms: Terms, shortlist: Shortlist, evidence: Evidence, target_texts: TargetTexts
) -> Pool:
    """`target_texts` gives the target sentences of the pairs with the ids asked for."""
    examples = evidence.examples
    texts = target_texts(np.unique(examples[:, 1]).tolist())
    written = [texts[pair][start:end] for pair, start, end in zip(*examples[:, [1, 4, 5]].T.tolist(), strict=True)]
    offsets = np.append(group_starts(examples[:, 0]), len(examples))
    bounds = offsets.tolist()
    targets = [
        written[first] if last - first < 3 else max(written[first:last], key=written[first:last].count)
        for first, last in pairwise(bounds)
    ]
    as_phrase, pairs = evidence.sums[:, MEASURES.index("noun_phrase")], evidence.sums[:, PAIRS]
    nominal = as_phrase >= _LEAST_AS_NOUN_PHRASE * pairs
    # Druck also occurs in Luftdruck, and must be shown as it is written where it stands alone.
    for row in np.flatnonzero(nominal & (as_phrase < pairs)).tolist():
        if targets[row][0] < "ぁ":
            places = examples[bounds[row] : bounds[row + 1], [1, 4, 5]].tolist()
            whole = [texts[pair][start:end] for pair, start, end in places if not _cuts_word(texts[pair], start, end)]
            targets[row], nominal[row] = max(whole, key=whole.count, default=targets[row]), bool(whole)
    containers = containers_among(shortlist.offsets, targets)
    well_formed = nominal.copy()
    well_formed[nominal] = [not has_stray_mark(target) for target in compress(targets, nominal.tolist())]
    return Pool(
        languages, terms, shortlist, evidence, shortlist.terms(), targets, written, offsets, containers, well_formed
    )


def _cuts_word(text: str, start: int, end: int) -> bool:
    return bool(_INSIDE_WORD(text, start) or _INSIDE_WORD(text, end))


def has_stray_mark(text: str) -> bool:
    """Punctuation that no term holds: a lone bracket, a quotation mark, or the end of a clause."""
    return bool(_STRAY_MARK(text) and _STRAY_MARK(_BRACKETED.sub("", text)))


def containers_among(offsets: Array, targets: Sequence[str]) -> Array:
    plain = ["".join(target.lower().split()) for target in targets]
    characters = np.frombuffer("".join(plain).encode("utf-32-le"), np.uint32)
    return _containers(offsets, characters, np.cumsum([0, *map(len, plain)]))


@kernel
def _containers(offsets: Array, characters: Array, bounds: Array) -> Array:
    masks = np.zeros(offsets[-1], np.int64)
    for term in range(len(offsets) - 1):
        for part in range(offsets[term], offsets[term + 1]):
            size = bounds[part + 1] - bounds[part]
            for whole in range(offsets[term], offsets[term + 1]):
                if bounds[whole + 1] - bounds[whole] <= size:
                    continue
                for start in range(bounds[whole], bounds[whole + 1] - size + 1):
                    matched = 0
                    while matched < size and characters[start + matched] == characters[bounds[part] + matched]:
                        matched += 1
                    if matched == size:
                        masks[part] |= 1 << (whole - offsets[term])
    return masks
