"""The parts of a German compound noun."""

from functools import lru_cache

from extraction.languages.common import european
from extraction.languages.frequencies import zipf_frequencies

_SHORTEST_PART = 4
_SHORT_HEADS = ("rad", "arm", "gas", "nut", "weg")
_LONGEST_COMPOUND = 60
_COMMON = 2.8  # Zipf frequency. Rarer words are found inside others by chance.
_WORD_OF_ITS_OWN = 3.8  # Gegenstand is no kind of Stand.
_PREFIX = 5.2  # Commoner words are prepositions and particles: über, auf.
_NO_HEADS = ("schaft", "richtung", "ordnung", "fahren", "tion", "ieren")


@lru_cache(maxsize=1 << 16)
def part_starts(noun: str) -> list[int]:
    """Where each part begins: Abgas|reinigungs|anlage. Any other word is one part."""
    before, hyphen, last = noun.rpartition("-")
    if before and last:
        return [*part_starts(before), *(len(before + hyphen) + start for start in part_starts(last))]
    is_rare = _zipf(_without_joint(noun)) < _WORD_OF_ITS_OWN
    if noun[:1].isupper() and noun[1:].islower() and len(noun) <= _LONGEST_COMPOUND and is_rare:
        for start in range(3, len(noun) - 2):
            if _is_head(noun[start:]) and _is_modifier(noun[:start]):
                return [*part_starts(noun[:start]), start]
    return [0]


def _zipf(word: str) -> float:
    return zipf_frequencies("de").get(word.casefold(), 0.0)


def _without_joint(part: str) -> str:
    return part.removesuffix("s") if part.endswith(("ungs", "ions", "äts")) else part


def _is_head(part: str) -> bool:
    stem = _without_joint(part)
    if (len(stem) < _SHORTEST_PART and stem not in _SHORT_HEADS) or stem in _NO_HEADS or _zipf(stem) < _COMMON:
        return False
    # The shortest head that is a word of its own, so that Reinigungsanlage is cut too.
    return stem.capitalize() in european.lemmas("de") and len(part_starts(stem.capitalize())) == 1


def _is_modifier(part: str) -> bool:
    """A word, perhaps with a joint or without its ending (Dreh|achse), or a compound. A prefix is none."""
    if _zipf(part) > _PREFIX or part in ("Ver", "Ent", "Zer"):
        return False
    spellings = (part, part.removesuffix("s"), f"{part}en", f"{part}e")
    return max(map(_zipf, spellings)) >= _COMMON or len(part_starts(part)) > 1
