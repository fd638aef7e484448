"""English: a term is a run of adjectives and nouns. Word lists, endings and context tell nouns from verbs.

Tags, besides those of `european`: n noun, p plural noun, b noun or verb, s plural noun or verb, v and z the
same two forms of a word that is mostly a verb, g -ing form, G one that is mostly a noun, S a noun that is its
own participle, e participle, a adjective, q adjective or noun, A singular determiner, T to, O of, W word that
opens a clause, R subject pronoun or modal, B form of be or have, y -ing form of a word that is mostly a verb, h noun
that such a form modifies, w preposition that takes no -ing form, r adverb that names a field, f Latin word after "in",
H such.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.languages.common import european
from extraction.languages.common.tagging import flag_table, rule
from extraction.languages.en import words
from extraction.languages.folding import fold_width_and_case
from extraction.languages.frequencies import zipf_frequencies
from extraction.tokens import FUNCTION, MODIFIER, NOUN, VERB, Tokens

_ADJECTIVE = re.compile(
    r"(?:...(?:able|ous|less|ful|wise|most|wards?)|..ible|soluble|-(?:like|free|proof|resistant|specific|side))$"
).search
_ADJECTIVE_OR_NOUN = re.compile(r"...(?:al|ic|ive|ar|ary|ory|ant|ile|[^m]ent)$").search
_POINTER = re.compile(
    "(?:t?|w)here(?:in)?(?:after|before|above|below|with|within|under|into|upon|of|on|to|by|at|from|along|across|about|over)"
).fullmatch
_AMERICAN = (
    (re.compile(r"(?<=\w{3})is(?=ation|e[drs]?\b|ing)"), "iz"),
    (re.compile(r"(col|vap|od|behavi|neighb|flav|lab|arm|tum|hum|harb)our"), r"\1or"),
    (re.compile(r"(fib|cent|met|lit|calib|tit)re\b"), r"\1er"),
    (re.compile(r"(?<=alumin)ium"), "um"),
    (re.compile(r"(?<=\bm)ould"), "old"),
    (re.compile(r"(?<=sul)ph"), "f"),
    (re.compile(r"(?<=analog)ue|(?<=catalog)ue|(?<=program)me\b"), ""),
)
_ANY_BRITISH = re.compile("is[aei]|our|[bt]re|ium|ould|ulph|ogue|amme").search

# How often one form of a word is used in the general language, for each use of its plain form.
_SELDOM, _SOMETIMES, _MOSTLY = 0.015, 0.04, 1.2

_NOMINAL = "npbsgqvzUI"
_RULES = [
    rule(r"H(?=[PW])", "x"),
    rule(r"H", "D"),
    rule(r"Pf", "a"),  # in vitro
    rule(r"[DAOPw\n](r)(?=[aeq][aeqg]*[nbpsh])", "a"),  # electrically conductive layer
    rule(r"[fr]", "j"),
    rule(r"[gy](?<![BR][gy])(?=h)|[gy](?<=w[gy])(?=[nbps])", "q"),  # gripping means
    rule(r"h", "n"),
    rule(r"w", "P"),
    rule(r"y(?<=[\n,C]y)|y(?<![DAaq]y)(?![nbpsqgU(])|[gy](?<=[ps][gy])", "V"),
    rule(r"y", "g"),
    rule(r"[\n,](b)(?=W)", "V"),  # Note that
    # A subject and its verb, before an aside: the server runs, for example, a test.
    rule(r"\n(?:[Px][^,\nVB]{1,12},){0,2}D+[nbqag]*[nb](s)(?=,[xW])", "V"),
    rule(r"P(T)", "P"),  # according to claim 1
    rule(r"W(p)(?=[DA])", "V"),
    rule(r"T(n)(?=[DA])", "V"),
    rule(r"[psZ)]W(b)(?=[PTj])", "V"),  # rollers which bear on
    rule(r"A(z)", "V"),
    rule(r"V[nb]+(z)", "p"),  # An object: removing blood stains.
    rule(r"G(?<![DAaqe]G)(?=[DA])|b(?<=Bb)(?![nbpsO])", "V"),
    rule(r"S(?<![DAPaqenb]S)(?![OnbpsZ(])", "V"),
    rule(r"[GS]", "n"),
    *european.sign_rules("npbsgqU"),
    rule(r"[DAnb](l)(?=[nbps][^DA])", "U"),  # the Y axis
    rule(r"R[xj]*([bvszn])", "V"),
    rule(r"T[xj]*([bv])(?![nbps]*\(Z|O)", "V"),
    rule(r"[bsvz](?<![DAOPaqe][bsvz])(?=[DA])", "V"),
    rule(r"[WZ)]j*([sz])", "V"),
    rule(r"x!?d(z)", "V"),  # FIG. 2 shows
    rule(r"[Z)]j*([bv])(?![nbps]*\(Z|O)", "V"),
    rule(r"[vz](?<![DAOaqe][vz])(?<![nbUP]v)(?<!\nv(?=[PO]))(?![(OB]|[nbps]+\(Z)", "V"),
    rule(r"s(?<![DAOP]s)(?=[npbsgaqUId])", "V"),  # Only the last noun of a compound is plural.
    rule(r"[ps]([bv])(?![nbps]*\(Z)", "V"),
    rule(r"(?:A|W[DA])[nbaqgeU]*[nbqU](s)(?=[PTjx])", "V"),
    rule(r"[BR][xj]*([ge])(?![npbs])", "V"),
    rule(r"[ge](?<![DAOaqe\n][ge])(?<![nbUPV]g)(?<![PVCT]e)(?![nbps]+\(Z)", "V"),
    rule(r"[PV](g)(?![nb]*[ps]?\(Z)", "V"),
    rule(r"[Z)](g|e)", "V"),
    rule(r"g(?<![DAaq]g)(?=[DAPTjxaqed]|[ps][^(B])", "V"),
    rule(r"g(?<![DAaqnb]g)(?![npbsUg(])", "V"),
    rule(rf"[ae]+(?![{_NOMINAL}ae])", "j"),
    rule(r"[Bj](q+)(?![npbsgUIae])", "j"),
    rule(r"q(?<![nbqUZ]q)(?=[,C]+[aej])", "j"),  # a local or distributed manner
    rule(r"[jV][,C]+(q)(?![npbsgqU(O])", "j"),
    rule(r"[ps]([aqe]+)", "j"),
    rule(r"[npbsqU](l)(?![npbs])", "Z"),
    rule(rf"q(?<![{_NOMINAL}ae\n]q)(?=[nbpsgq])", "a"),  # Nothing here shows it to be a noun: an orbital error.
    rule(r"[ps](U)(?![npbsqg])", "Z"),  # A plural ends its compound: time intervals Δty.
]
_IDIOMS = european.idiom_pattern(words.IDIOMS)
_FLAGS = flag_table({**european.FLAGS, "npq": NOUN, "bsvzg": NOUN | VERB, "ae": NOUN | MODIFIER}, default=FUNCTION)

is_term = european.is_term
recased = european.recaser("en", words.TAGS)


def tokenise(texts: Sequence[str]) -> Tokens:
    return european.tokenise_words(list(map(recased, texts)), _tag, _lemma, _RULES, _FLAGS, _IDIOMS)


def breaks(tokens: Tokens) -> NDArray[np.bool_]:
    return np.zeros(len(tokens.ids), np.bool_)


def dictionary_form(text: str) -> str:
    return " ".join(_with_singular_head([_uncapitalised(word) for word in recased(text).split()]))


def key(text: str) -> str:
    spelling = " ".join(_with_singular_head(fold_width_and_case(re.sub(r"(?<=[A-Z]{2})s\b", "", text)).split()))
    if _ANY_BRITISH(spelling):
        for british, american in _AMERICAN:
            spelling = british.sub(american, spelling)
    return european.joined_key([spelling], text)


@lru_cache(maxsize=1 << 16)
def _uncapitalised(word: str) -> str:
    lower = word.lower()
    if word.istitle() and _singular(lower) != lower and lower not in zipf_frequencies("en"):
        return lower  # A plural that is too rare for the dictionary, and for a name: Polyalkenes.
    return european.uncapitalised(word, european.lemmas("en"))


def _with_singular_head(phrase: list[str]) -> list[str]:
    """The head is the last word, or the word before a preposition: degrees of freedom."""
    if phrase:
        head = next((n for n, word in enumerate(phrase[1:-1]) if words.TAGS.get(word, "") in ("O", "P", "T", "w")), -1)
        phrase[head] = _singular(phrase[head])
    return phrase


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    start, hyphen, last = word.rpartition("-")
    if hyphen and last:
        return start + hyphen + _singular(last)
    if word in words.SINGULARS:
        return words.SINGULARS[word]
    if not word.endswith("s") or len(word) < 3:
        return word
    if word[:-1].isupper():
        return word[:-1] if len(word) > 3 or word[1].isupper() else word
    if word.endswith("sses") and word not in ("crevasses", "impasses", "molasses"):
        return word[:-2]
    dictionary = european.lemmas("en")
    if word.endswith(("ss", "sis", "ous", "itis")) or not word.islower() or len(word) < 4:
        return word
    if (lemma := dictionary.get(word)) and lemma.islower() and lemma[:2] == word[:2]:
        is_plural = word.endswith(("ings", "ers", "ions", "ents")) or lemma != word
        return word[:-1] if is_plural and word[:-1].endswith(("ing", "er", "ion", "ent")) else lemma
    if word.endswith(("us", "is", "ics")) or len(word) < 5:
        return word
    return re.sub(r"(?<=ss)es$|(?<=[cs]h)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..[^aeiou])ies$", "y", word))


def _lemma(word: str) -> str:
    """A word in -ing stays as it is, since a bearing is no bear."""
    lower = word.lower()
    if lower.endswith("ed") or words.TAGS.get(lower) in ("B", "V"):
        return european.lemmas("en").get(lower, lower)
    return (
        lower
        if lower in words.TAGS and lower not in words.SINGULARS
        else _singular(word if word[:2].isupper() else lower)
    )


@lru_cache(maxsize=1 << 16)
def _tag(word: str) -> str:
    lower = word.lower()
    if lower in words.TAGS and (len(word) == 1 or len(word) > 3 or word == "FIG" or not word.isupper()):
        return words.TAGS[lower]
    if _POINTER(lower):
        return "x"
    if word[0] == "'" or re.fullmatch(r"\d+(?:st|nd|rd|th)", lower):
        return "D"
    if shape := european.shape_tag(word):
        return shape
    if "-" not in lower:
        return _tag_by_ending(lower)
    last = lower.rpartition("-")[2]
    if last in ("mentioned", "described"):
        return "D"
    if _ADJECTIVE(lower) or last.endswith("ed") or words.TAGS.get(last) == "a":
        return "a"
    tag = {"s": "p", "z": "p", "p": "p", "e": "a", "a": "a", "q": "q", "g": "q", "y": "q"}.get(
        _tag_by_ending(last), "n"
    )
    return "a" if tag == "q" and lower.startswith("non-") and last.endswith(("ing", "ic", "ive", "ary")) else tag


def _tag_by_ending(word: str) -> str:
    dictionary = european.lemmas("en")
    lemma, singular = dictionary.get(word, word), _singular(word)
    if word.endswith("ly") and len(word) > 4 and f"{word[:-1]}ies" not in dictionary:
        return "r" if word.endswith("ically") and word not in words.SENTENCE_ADVERBS else "j"
    if word.endswith("ing") and len(word) > 4 and re.search("[aeiouy]", word[:-3]):
        return "V" if lemma in words.CLAIM_VERBS else "y" if lemma in words.VERBS else "g"
    if word.endswith("ed") and len(word) > 3 and not word.endswith("eed"):
        return "V" if lemma in words.CLAIM_VERBS else "e"
    if word.endswith(("wn", "en")) and lemma != word == singular:
        return "e"
    if singular in words.CLAIM_VERBS:
        return "V"
    if singular in words.VERBS or (len(singular) > 5 and singular.endswith(("ize", "ify"))):
        return "v" if singular == word else "z"
    if singular == word and _ADJECTIVE(word):
        return "a"
    if singular == word and _ADJECTIVE_OR_NOUN(word):
        return "a" if _is_adjective(word) else "q"
    if singular == word and _ratio(f"{word}ly", word) > _SOMETIMES and _is_adjective(word):
        return "a"
    stem = re.sub("e$", "", re.sub("(?<=[^aeiou])y$", "i", singular))
    is_verb = not singular.endswith(("ing", "tion", "ment", "or")) and any(
        past in dictionary for past in (f"{stem}ed", f"{singular}{singular[-1]}ed")
    )
    if is_verb and _ratio(f"{stem}ed", singular) > _MOSTLY:
        return "v" if singular == word else "z"
    return ("b" if is_verb else "n") if singular == word else ("s" if is_verb else "p")


def _is_adjective(word: str) -> bool:
    """It has next to no plural. So have removal and disposal, but they have no adverb either."""
    frequencies = zipf_frequencies("en")
    if word not in frequencies:
        return word.endswith(("ic", "ive", "ar"))
    has_plural = (plural := re.sub("y$", "ie", word) + "s") in frequencies and _ratio(plural, word) > _SELDOM
    return not has_plural and (not word.endswith(("al", "ant", "ent", "ile", "ry")) or f"{word}ly" in frequencies)


def _ratio(form: str, word: str) -> float:
    frequencies = zipf_frequencies("en")
    return 10 ** (frequencies[form] - frequencies[word]) if form in frequencies and word in frequencies else 0.0


part_lemma = _lemma
