"""How common a word is in the general language, from wordfreq's lists."""

from collections.abc import Mapping
from functools import cache


@cache
def zipf_frequencies(language: str) -> Mapping[str, float]:
    """By case-folded word: the logarithm to base 10 of its occurrences in a billion words. The rarest have 1."""
    import wordfreq

    # A bucket's place in the list is its frequency in centibels below 1.
    buckets = wordfreq.get_frequency_list(language, "large")
    frequencies: dict[str, float] = {}
    for centibels, words in enumerate(buckets):
        frequencies.update(dict.fromkeys(words, 9 - centibels / 100))
    return frequencies
