"""German: a term is a noun with the adjectives before it, shown in the nominative singular.

Tags, besides those of `european`: n noun, a inflected adjective, e inflected participle, c capitalised word that may be
an adjective, r adverb that names a field.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common import european
from extraction.languages.common.tagging import flag_table, rule
from extraction.languages.de import words
from extraction.languages.de.compounds import part_starts
from extraction.tokens import FUNCTION, MODIFIER, NOUN, Tokens

_ENDING = re.compile(r"(?<=...)e[mnrs]?$")
_PARTICIPLE = re.compile(r"(?:[^aeiou]e[lr]?nd|iert|ge\w+(?:t|en)|^(?:be|ver|er|ent|zer)\w+(?<!f)t)$").search
_GERUNDIVE = re.compile(
    r"(?:an|ab|auf|aus|ein|her|vor|zu|dar|fest|bereit|durch|um|mit)zu[a-zäöüß]{3,}nde[mnrs]?"
).fullmatch
_ADJECTIVE = re.compile(r"(?:ig|isch|lich|bar|sam|los|haft|iv|al|ell|är|ös|end|iert|fest|frei)$").search
_REGULAR_PLURAL = re.compile(r"(?:(?<=ung)|(?<=heit)|(?<=keit)|(?<=schaft)|(?<=ion)|(?<=tät)|(?<=[ts]or))en$")
_VERBAL_NOUN = re.compile(r"...(?<![Pp]ap)(?<!arn)(?<!arr)(?<!get)(?<!Vis)ierens?$").search
_COMMON_HEAD = re.compile(
    f"({'|'.join(head for head in sorted(words.GENDER_BY_HEAD, reverse=True) if len(head) > 3)})(?:e[ns]?|[ns])$"
).search
_COLLECTIVE = re.compile("Ge(?!gen|ne)").match
_FIRST_PART = re.compile(r"[A-ZÄÖÜ].*(?:[^r]ungs|[^p]rungs|[st]ions|täts|[hk]eits)").fullmatch
_SYMBOL = re.compile(r"[A-Z][a-z]?\d*|\d+").fullmatch
_GENITIVE = re.compile("...(?:[ioy]l|at|id|in|er|or)s$").search
_SHORTEST_HEAD = 3

_RULES = [
    rule(r"[\n!,d)](c)(?=[aec]*[nU])", "a"),
    rule(r"c", "n"),
    *european.sign_rules("nU"),
    rule(r"[nU](l)", "Z"),
    rule(r"[DP\n](r)(?=[ae]+[nU])", "a"),  # elektrisch leitende Schicht
    rule(r"r", "j"),
    # Its complement comes before it, so no phrase begins with it: die am Rahmen befestigte Welle.
    rule(r"[nUZ)xd](e)", "V"),
    rule(r"j(e)", "j"),
    rule(r"[ae]+(?![aenU])", "j"),
]
_IDIOMS = european.idiom_pattern(words.IDIOMS)
_FLAGS = flag_table({**european.FLAGS, "n": NOUN, "ae": NOUN | MODIFIER}, default=FUNCTION)

is_term = european.is_term
recased = european.recaser("de", words.TAGS)


def tokenise(texts: Sequence[str]) -> Tokens:
    return european.tokenise_words(list(map(recased, texts)), _tag, _lemma, _RULES, _FLAGS, _IDIOMS)


def breaks(tokens: Tokens) -> NDArray[np.bool_]:
    """A noun ends its term, since compounds are written as one word."""
    return ~np.roll(tokens.flags & MODIFIER > 0, 1)


def dictionary_form(text: str) -> str:
    text = recased(text)
    before, head, after = _parts(text)
    if not head.lstrip("([")[:1].isupper() and head.rpartition("-")[2].islower():
        return " ".join(text.split())
    noun = _singular(head)
    if not before:
        return " ".join([noun, *after])
    ending = _strong_ending(noun, before[-1] if noun == head else "")
    # Before another adjective, a word in -weise is an adverb: teilweise kristalliner Polyester.
    stems = [None if word.endswith("weise") else _adjective_stem(word) for word in before[:-1]]
    pairs = zip(before, [*stems, _adjective_stem(before[-1])], strict=True)
    return " ".join([*(stem + ending if stem else word for word, stem in pairs), noun, *after])


def key(text: str) -> str:
    before, head, after = _parts(unicodedata.normalize("NFKC", text))
    # A verb in lower case is not the plural that it looks like: lagern, Lager.
    is_verb = head.islower() and not before and european.lemmas("de").get(head) == head
    noun = head if is_verb else _singular(head.capitalize())
    return european.joined_key([*(_adjective_stem(word.lower()) or word for word in before), noun, *after], text)


def compound_starts(word: str) -> list[int]:
    """Where the parts of a word begin, in any of its forms."""
    lemma = _singular(word.capitalize() if word.isupper() else word) if _tag(word) in "nc" else word
    return [start for start in part_starts(lemma) if start < len(word) and word[start] != "-" and start != 1]


@lru_cache(maxsize=1 << 16)
def part_lemma(part: str) -> str:
    """Without the joint that ties it to the next part: Verbindungs|element."""
    return part[:-1] if _FIRST_PART(part.capitalize()) else _singular(part.capitalize())


def _parts(text: str) -> tuple[list[str], str, list[str]]:
    """The words before the head noun, the head, and the rest: Vorrichtung zum Schneiden has its head first."""
    phrase = text.split() or [""]
    head = next(
        (n for n, word in enumerate(phrase[1:]) if words.TAGS.get(word.lower(), "") in ("D", "P")), len(phrase) - 1
    )
    if head and _SYMBOL(phrase[head]) and _tag(phrase[head - 1]) == "n":
        head -= 1  # maximale Höhe Rz
    return phrase[:head], phrase[head], phrase[head + 1 :]


@lru_cache(maxsize=1 << 16)
def _known_head(noun: str) -> tuple[int, str] | None:
    """Where the longest ending that is a known noun starts, and that noun's lemma."""
    dictionary = european.lemmas("de")
    first = noun.rfind("-") + 1
    for start in (first, *range(max(first + 2, len(noun) - 24), len(noun) - _SHORTEST_HEAD + 1)):
        head = noun[start:].capitalize()
        # The dictionary takes Pumpe for a form of Pump, but its plural shows it to be a noun of its own.
        has_own_plural = head.endswith("e") and words.SINGULARS.get(head + "n", dictionary.get(head + "n")) == head
        lemma = words.SINGULARS.get(head) or (head if has_own_plural else dictionary.get(head))
        if lemma and lemma[0] in (head[0], unicodedata.normalize("NFD", head)[0]):
            # Its lemmas are in the old spelling: Anschluß.
            return start, lemma if "ß" in head else lemma.replace("ß", "ss")
    return None


@lru_cache(maxsize=1 << 16)
def _singular(noun: str) -> str:
    if noun.isupper() or len(noun) < _SHORTEST_HEAD:
        return noun
    if _VERBAL_NOUN(noun):
        return noun.removesuffix("s")
    if noun.endswith("s") and noun[-3:-1].isupper():
        return noun[:-1]
    if (regular := _REGULAR_PLURAL.sub("", noun)) != noun and not noun.lower().endswith(("poren", "zungen", "lungen")):
        return regular
    known, listed = _known_head(noun), _listed_head(noun)
    if len(listed) > _SHORTEST_HEAD and (not known or listed.endswith("e") or len(listed) >= len(noun) - known[0]):
        return noun
    # The dictionary has rare words that mislead: Motors as a name, or Verpackung|steilen.
    dictionary = european.lemmas("de")
    if (common := _COMMON_HEAD(noun.lower())) and (noun.endswith("s") or not _is_word(noun)):
        return noun[: common.end(1)]
    if (
        noun.endswith(("es", "ns", "rs", "ls", "ts"))
        and dictionary.get(noun) == noun
        and dictionary.get(noun[:-1]) == noun[:-1]
        and len(noun) > 4
    ):
        return noun[:-1]
    if noun.endswith(("daten", "nus")):
        return noun
    if not known:
        return noun[:-1] if _GENITIVE(noun) else noun
    start, lemma = known
    return noun[:start] + (lemma if noun[start].isupper() else lemma.lower())


def _listed_head(noun: str) -> str:
    """The longest ending whose gender is listed."""
    lower = noun.lower().replace("eß", "ess").replace("laß", "lass").replace("uß", "uss")
    return next((lower[start:] for start in range(len(lower)) if lower[start:] in words.GENDER_BY_HEAD), "")


def _is_word(word: str) -> bool:
    return word in european.lemmas("de") or word.lower() in european.lemmas("de")


@lru_cache(maxsize=1 << 16)
def _adjective_stem(word: str) -> str | None:
    """The word without its ending, if it is an inflected adjective or participle."""
    lower = word if "-" in word else word.lower()
    stem = _ENDING.sub("", lower)
    if stem == lower or not lower.rpartition("-")[2].islower():
        return None
    lemma = european.lemmas("de").get(lower)
    if word != lower and european.lemmas("de").get(word, lower)[0].isupper() and not _ADJECTIVE(stem):
        return None
    if lemma is None:
        return stem if word == lower or _ADJECTIVE(stem) or _PARTICIPLE(stem) else None
    if lemma.endswith(("en", "ern", "eln")) and not stem.endswith(("en", "ern")):  # A form of a verb.
        return stem if _PARTICIPLE(stem) and lemma != lower else None
    return stem if lemma != lower or f"{stem}em" in european.lemmas("de") else None


def _strong_ending(noun: str, adjective: str) -> str:
    """-er, -e or -es, by the noun's gender. `adjective` is one that was written with this very form of the noun."""
    lower = noun.lower()
    if _VERBAL_NOUN(noun) or (lower.endswith(("eln", "ern")) and european.lemmas("de").get(lower, "").endswith(lower)):
        return "es"
    if lower.endswith(words.FEMININE_ENDINGS):
        return "e"
    start, head = _known_head(noun) or (0, noun)
    dictionary = european.lemmas("de")
    listed = _listed_head(noun)
    is_sure = len(listed) > _SHORTEST_HEAD and listed not in words.ONLY_AS_WORDS
    if listed and (is_sure or len(listed) >= len(lower) - start or listed in words.SHORT_SUFFIXES):
        return words.GENDER_BY_HEAD[listed]
    if noun.rpartition("-")[2].isupper():  # An acronym has the gender of a word that is not there.
        return adjective[-2:] if adjective.endswith("es") else "er" if adjective.endswith("em") else "e"
    has_genitive = any(dictionary.get(head + ending) == head for ending in ("s", "es", "ses"))
    if not has_genitive and not adjective.endswith(("em", "es")) and (head in dictionary or lower.endswith("e")):
        return "e"
    is_infinitive = lower.endswith("n") and dictionary.get(head.lower()) == head.lower()
    return "es" if adjective.endswith("es") or is_infinitive or _COLLECTIVE(head) or lower.endswith("e") else "er"


def _lemma(word: str) -> str:
    if _tag(word) in "nc":
        return _singular(word)
    lower = word.lower()
    return european.lemmas("de").get(lower) or _adjective_stem(word) or lower


@lru_cache(maxsize=1 << 16)
def _tag(word: str) -> str:
    lower = word.lower()
    if lower in words.TAGS and not (word.isupper() and len(word) < 4):
        return words.TAGS[lower]
    if _ENDING.sub("", lower) in words.DETERMINER_STEMS or _GERUNDIVE(word):
        return "D"
    if shape := european.shape_tag(word):
        return shape
    if _FIRST_PART(word) and not word.endswith("chwungs"):
        return "!"  # Half of a word: Beschleunigungs/Verzögerungszeit.
    stem = _adjective_stem(word)
    if word.rpartition("-")[2].lstrip("([")[:1].isupper() or (
        word.lstrip("([")[:1].isupper() and not stem and not ("-" in word and _ADJECTIVE(word))
    ):
        return "c" if stem else "n"
    if stem:
        return "e" if _PARTICIPLE(stem) or stem.endswith("bar") else "a"
    if word.endswith("isch"):
        return "r"
    return "V" if european.lemmas("de").get(lower, lower).endswith(("en", "ern", "eln")) else "j"
