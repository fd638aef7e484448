"""What the languages written with spaces share: words, the lemma dictionary, numbers and reference signs.

Tags: d number, l one letter, M unit, U acronym or formula, I identifier, Z part of a sign, Q part of a quantity,
D determiner, P preposition, C conjunction, x other function word, V verb, j adjective or adverb outside a term.
Commas and brackets are their own tags, and other symbols are `!`.
"""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from extraction.languages.common.characters import DIGIT, LETTER, SPACE, SYMBOL, Characters
from extraction.languages.common.latin import UNITS
from extraction.languages.common.tagging import Rule, apply_rules, rule
from extraction.languages.folding import fold_width_and_case
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, PUNCTUATION, SIGN, VERB, WORD_START, Tokens

FLAGS = {"U": NOUN, "I": NOUN, "d": NUMBER, "Q": NUMBER | FUNCTION, "Z": SIGN | NUMBER, "V": VERB, "j": MODIFIER}
FLAGS |= {"!,()": PUNCTUATION}
_NUMBER = re.compile(r"\d[\d.,-]*[a-zA-Z]?'*").fullmatch
_LABEL = re.compile(r"[A-Za-z](?:\d{1,3}[a-z]?)?'*|[ivx]{2,4}|[IVX]{2,4}").fullmatch
_CODE = re.compile(r"[_.]|^[a-z]{2,}[A-Z]").search
_HAS_WORD = re.compile(r"[^\W\d_]{3}|^[^\W\d_]{2}$|[A-Z]\d+[A-Z]|[A-Za-z]{2}\d").search
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_loading = threading.Lock()


def lemmas(language: str) -> Mapping[str, str]:
    """simplemma's table from word forms to lemmas."""
    with _loading:
        return _load(language)


@cache
def _load(language: str) -> Mapping[str, str]:
    return StreamDictionaryFactory().get_dictionary(language)  # A tenth of the memory of the default, and loads sooner.


def shape_tag(word: str) -> str | None:
    """The tag of anything that is not an ordinary word."""
    if not word[0].isalnum():
        return word if word in ",()" else "," if word in ";:" else "!"
    if _NUMBER(word):
        return "d"
    if _LABEL(word):
        return "l"
    if word in UNITS or (word[0].isdigit() and word.lstrip("0123456789.,") in UNITS):
        return "M"
    if _CODE(word):
        return "I"
    last = word.rpartition("-")[2]
    return "U" if any(c.isupper() or c.isdigit() for c in last[1:]) and not (last.isalpha() and len(last) > 5) else None


def sign_rules(noun: str) -> list[Rule]:
    return [
        rule(r"d[Ml](?![nbsa])|dM", "Q"),
        rule(rf"[{noun}]\(([dlU](?<!\(U)(?:[,!C]?[dlU])*)\)", "Z"),
        rule(rf"[{noun}](d(?:[,C]d)*)", "Z"),
    ]


def tokenise_words(
    texts: Sequence[str],
    tag: Callable[[str], str],
    lemma: Callable[[str], str],
    rules: Sequence[Rule],
    flags: NDArray[np.uint8],
    *,
    elides: bool = False,
) -> Tokens:
    """A hyphenated word is one token. An apostrophe ends a word if the language elides (l'), or begins one ('s)."""
    characters = Characters(texts)
    codes, kinds = characters.codes, characters.kinds
    is_digit = kinds == DIGIT
    in_word = (kinds != SPACE) & (kinds != SYMBOL) | (codes == ord("_"))
    after_word, before_word = np.roll(in_word, 1), np.roll(in_word, -1)
    between_digits = np.roll(is_digit, 1) & np.roll(is_digit, -1)
    before_lower_case = np.roll((codes >= ord("a")) & (kinds == LETTER), -1)
    apostrophe = (codes == ord("'")) & after_word & (before_word | np.roll(is_digit, 1))
    in_word |= apostrophe | (after_word & (codes == ord("-")))
    in_word |= (codes == ord(".")) & (between_digits | (after_word & before_lower_case))
    in_word |= between_digits & (codes == ord(",")) & ~_in_sign_brackets(codes)
    begins = (kinds != SPACE) & ~(in_word & np.roll(in_word, 1))
    inner = apostrophe & before_word
    begins |= np.roll(inner, 1) if elides else inner
    pieces = characters.cut(begins)
    tags = apply_rules(pieces, pieces.by_type(tag), rules, show_spaces=False)
    return pieces.as_tokens(lambda word: fold_width_and_case(lemma(word)), flags[tags] | np.uint8(WORD_START))


def _in_sign_brackets(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """In (3,4) the comma parts two signs. A hyphen shows a chemical name instead: (1,3-dioxolan-2-yl)."""
    marks = np.flatnonzero((codes == ord("(")) | (codes == ord(")")) | (codes == ord("\n")))
    opens = (codes[marks] == ord("(")) & ~np.logical_or.reduceat(codes == ord("-"), marks)
    return np.repeat(np.append(False, opens), np.diff(marks, prepend=0, append=len(codes)))


def joined_key(words: Sequence[str]) -> str:
    """Open, hyphenated and closed compounds are one: shut off, shut-off, shutoff."""
    key = "".join(fold_width_and_case(" ".join(words)).split())
    return _JOINING_HYPHEN.sub("", key) if "-" in key else key


def uncapitalised(word: str, dictionary: Mapping[str, str]) -> str:
    """Without the capital of a title or a sentence's first word. Names and acronyms keep theirs."""
    lower = word.lower()
    if word == lower or not (word[1:].islower() or (word.isupper() and len(word) > 5)):
        return word
    first = lower.partition("-")[0]
    return lower if len(first) > 2 and dictionary.get(first, "").islower() else word


def is_term(form: str) -> bool:
    return bool(_HAS_WORD(form)) and form.count(" ") < 7 and (" " in form or not _CODE(form))
