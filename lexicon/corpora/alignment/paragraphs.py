"""Cuts a segment that holds several sentences on both sides into sentence pairs.

The two sides are known to translate each other, so this only chooses cuts: by length (Gale and Church 1993), and by the
numbers, names and characters that both sides have. It sees one segment alone, so a segment is cut alike in every file.
"""

import math
import re
import unicodedata
from collections import Counter
from itertools import accumulate, chain, pairwise

from extraction.languages import fold_han, split_sentences
from extraction.languages.folding import HAN

_SHAPES = {(1, 1): 0.88, (1, 2): 0.045, (2, 1): 0.045, (2, 2): 0.01, (1, 3): 0.008, (3, 1): 0.008}
_SHAPES |= {(1, 4): 0.001, (4, 1): 0.001, (2, 3): 0.001, (3, 2): 0.001}
_ANCHOR = re.compile(rf"\d+|[a-zà-ÿ]{{3,}}|[{HAN}]")
# No sentence ends inside a text that lacks this, as most do, and it is far quicker to look for.
_MAY_HAVE_SENTENCES = re.compile(r"[。｡！？．!?….\n-\r\x1c-\x1e\x85\u2028\u2029](?<!\.(?=\w)).", re.DOTALL).search
_ANCHOR_WEIGHT = 0.5
_LENGTH_VARIANCE = 3.0
_BYTES_ADRIFT = 600  # Further from the diagonal, a cut is not looked at.
_MOST_SENTENCES = 200
_LEAST_PROBABILITY = 0.8

_Cut = tuple[int, int]  # How many sentences lie before it on each side.


def split_paragraphs(source: str, target: str, languages: tuple[str, str]) -> list[tuple[str, str]]:
    """No text is lost. Sentences stay together where it is unclear which translates which."""
    if not (_MAY_HAVE_SENTENCES(source) and _MAY_HAVE_SENTENCES(target)):
        return [(source, target)]
    sources = split_sentences(source, languages[0])
    targets = split_sentences(target, languages[1]) if len(sources) > 1 else []
    if len(targets) < 2 or max(len(sources), len(targets)) > _MOST_SENTENCES:
        return [(source, target)]
    source_ends, target_ends = _ends(source, sources), _ends(target, targets)
    cuts = [(source_ends[i], target_ends[j]) for i, j in _likely_cuts(sources, targets)]
    bounds = pairwise([(0, 0), *cuts, (len(source), len(target))])
    return [(source[a:b].strip(), target[c:d].strip()) for (a, c), (b, d) in bounds]


def _ends(text: str, sentences: list[str]) -> list[int]:
    return list(accumulate(sentences, lambda end, sentence: text.index(sentence, end) + len(sentence), initial=0))


def _likely_cuts(sources: list[str], targets: list[str]) -> list[_Cut]:
    """Those whose posterior probability is high, by the forward-backward algorithm. They never cross."""
    last = len(sources), len(targets)
    source_lengths, target_lengths = _lengths(sources, targets)
    source_anchors, target_anchors = _anchors(sources, targets)
    weights = {(0, 0): 1.0}
    for i in range(1, last[0]):
        for j in range(1, last[1]):
            if abs(source_lengths[i] - target_lengths[j]) <= _BYTES_ADRIFT:
                strays = len(source_anchors[i] ^ target_anchors[j])
                weights[i, j] = math.exp(-_ANCHOR_WEIGHT * strays)
    weights[last] = 1.0
    beads = []
    for i, j in weights:
        for (a, b), prior in _SHAPES.items():
            if (end := (i + a, j + b)) in weights:
                fit = _fit(source_lengths[i + a] - source_lengths[i], target_lengths[j + b] - target_lengths[j])
                beads.append(((i, j), end, weights[end] * prior * fit))
    forward, backward = dict.fromkeys(weights, 0.0) | {(0, 0): 1.0}, dict.fromkeys(weights, 0.0) | {last: 1.0}
    for start, end, weight in beads:
        forward[end] += forward[start] * weight
    for start, end, weight in reversed(beads):
        backward[start] += backward[end] * weight
    return [cut for cut in list(weights)[1:-1] if forward[cut] * backward[cut] > _LEAST_PROBABILITY * forward[last]]


def _lengths(sources: list[str], targets: list[str]) -> list[list[float]]:
    """Running totals on one scale. A Han character says about as much as the three letters that its bytes would be."""
    totals = [list(accumulate((len(text.encode()) for text in side), initial=0)) for side in (sources, targets)]
    whole = math.sqrt(totals[0][-1] * totals[1][-1])
    return [[total * whole / side[-1] for total in side] for side in totals]


def _fit(source: float, target: float) -> float:
    """Student's t with ten degrees of freedom, since a free translation is no rarity."""
    squared = (source - target) ** 2 / (_LENGTH_VARIANCE * (source + target) / 2)
    return math.pow(1 + squared / 10, -5.5)


def _anchors(sources: list[str], targets: list[str]) -> list[list[set[tuple[str, int]]]]:
    """Before each cut, the occurrences of the tokens that the two sides have equally often, each with its number."""
    tokens = [[_tokens(text) for text in side] for side in (sources, targets)]
    ours, theirs = (Counter(chain.from_iterable(side)) for side in tokens)
    shared = dict(ours.items() & theirs.items())
    sides = []
    for side in tokens:
        left = shared.copy()
        before: list[set[tuple[str, int]]] = [set()]
        for sentence in side[:-1]:
            before.append(before[-1].copy())
            for token in filter(shared.__contains__, sentence):
                before[-1].add((token, left[token]))
                left[token] -= 1
        sides.append(before)
    return sides


def _tokens(text: str) -> list[str]:
    return [token[:5] for token in _ANCHOR.findall(fold_han(unicodedata.normalize("NFKC", text).lower()))]
