"""What the languages written with spaces share: words, the lemma dictionary, numbers and reference signs.

Tags: d number, l one letter, M unit, U acronym or formula, I identifier, Z part of a sign, Q part of a quantity,
D determiner, P preposition, C conjunction, x other function word, V verb, j adjective or adverb outside a term.
Commas and brackets are their own tags, and other symbols are `!`.
"""

import re
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from extraction.languages.common.characters import DIGIT, LETTER, SPACE, SYMBOL, Characters, decode
from extraction.languages.common.latin import ACRONYMS, UNITS
from extraction.languages.common.tagging import Rule, apply_rules, rule
from extraction.languages.folding import fold_width_and_case
from extraction.languages.letter_case import ELEMENTS, with_symbols, without_capitals
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, PUNCTUATION, SIGN, VERB, WORD_START, Tokens

FLAGS = {"U": NOUN, "I": NOUN, "d": NUMBER, "Q": NUMBER | FUNCTION, "Z": SIGN | NUMBER, "V": VERB, "j": MODIFIER}
FLAGS |= {"!,()": PUNCTUATION}
_NUMBER = re.compile(r"\d[\d.,-]*(?:[x×]10\d*)?[⁰¹²³⁴-⁹]*[a-zA-Z]?'*").fullmatch
_LABEL = re.compile(r"Δ[A-Za-z]{1,2}|[A-Za-z](?:[\d⁰¹²³⁴-⁹]{1,3}[a-z]?)?'*|[ivx]{2,4}|[IVX]{2,4}").fullmatch
_CODE = re.compile(r"_|\.(?![\w.,]*\])|^[a-z]{2,}[A-Z]").search
_HAS_WORD = re.compile(r"[^\W\d_]{3}|^[^\W\d_]{2}$|[A-Z]\d+[A-Z]|[A-Za-z]{2}\d").search
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
# Brackets within a word: (meth)acrylate, 3-(2-pyridyl)propanol, bicyclo[2.2.1]heptane.
_INSIDE = r"(?:[^\s()\[\]]|[(\[][^\s()\[\]]{1,40}[)\]])"
_INNER_BRACKETS = re.compile(
    rf"[(\[](?:(?<=\w-.){_INSIDE}{{1,80}}[)\]]"
    rf"|(?=[^\s)\]]{{0,40}}[A-Za-z][a-z]{{2}}){_INSIDE}{{1,80}}[)\]](?=-?[a-zé]{{2}})"
    r"|(?<=[a-z\]]\[)\d[\w,.'-]{2,20}\](?=[-a-z\[]))"
)
_ELISION_BEFORE_SPACE = re.compile(r"'(?:(?<=\b[dlnscjDL]')|(?<=qu'))(?= )")  # As OCR leaves it: arbre d' entrée.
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
    if word[-1] == "-":
        return "!"  # Half of a word: Schweiß- und Lötverbindung.
    if not word[0].isalnum() and not (word[0] in "([" and len(word) > 1):
        return word if word in ",()" else "," if word in ";:" else "!"
    if _NUMBER(word):
        return "d"
    if _LABEL(word) and word not in UNITS:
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
    idioms: re.Pattern[str],
    *,
    elides: bool = False,
) -> Tokens:
    """A hyphenated word is one token. An apostrophe ends a word if the language elides (l'), or begins one ('s)."""
    characters = Characters(texts)
    codes, kinds = characters.codes, characters.kinds
    is_digit = kinds == DIGIT
    in_word = (kinds != SPACE) & (kinds != SYMBOL) | (codes == ord("_"))
    text = decode(codes)
    for brackets in _INNER_BRACKETS.finditer(text):
        in_word[brackets.start() : brackets.end()] = True
    after_word, before_word = np.roll(in_word, 1), np.roll(in_word, -1)
    between_digits = np.roll(is_digit, 1) & np.roll(is_digit, -1)
    before_lower_case = np.roll((codes >= ord("a")) & (kinds == LETTER), -1)
    apostrophe = (codes == ord("'")) & after_word & (before_word | np.roll(is_digit, 1))
    if elides:
        apostrophe[[stray.end() - 1 for stray in _ELISION_BEFORE_SPACE.finditer(text)]] = True
    in_word |= apostrophe | (after_word & (codes == ord("-")))
    in_word |= (codes == ord(".")) & (between_digits | (after_word & before_lower_case))
    is_capital = (codes >= ord("A")) & (codes <= ord("Z"))
    in_word |= (codes == ord("/")) & np.roll(is_capital, 1) & np.roll(is_capital, -1)  # A/D converter
    in_word |= between_digits & (codes == ord(",")) & ~_in_sign_brackets(codes)
    begins = (kinds != SPACE) & ~(in_word & np.roll(in_word, 1))
    inner = apostrophe & before_word
    begins |= np.roll(inner, 1) if elides else inner
    pieces = characters.cut(begins)
    tags = pieces.by_type(tag)
    for first, last in np.searchsorted(pieces.starts, [idiom.span() for idiom in idioms.finditer(text)]):
        tags[first:last] = ord("x")
    return pieces.as_tokens(
        lambda word: with_symbols(fold_width_and_case(lemma(word)), word, among_words=True),
        flags[apply_rules(pieces, tags, rules, show_spaces=False)] | np.uint8(WORD_START),
    )


def idiom_pattern(phrases: str) -> re.Pattern[str]:
    """Set phrases whose nouns name nothing, parted by commas. What follows a `+` must be there, and is left alone."""
    by_initial: dict[str, list[str]] = {}
    for phrase in " ".join(phrases.split()).split(", "):
        words, _, rest = phrase.partition(" + ")
        by_initial.setdefault(words[0], []).append(words[1:] + (rf"(?= (?:{rest})\b)" if rest else r"(?![\w-])"))
    # Each begins with a plain character, which lets the search skip most places.
    return re.compile(
        "|".join(
            rf"{initial}(?<![\w-].)(?:{'|'.join(rests)})"
            for lower, rests in by_initial.items()
            for initial in (lower, lower.upper())
        )
    )


def recaser(language: str, function_words: Mapping[str, str]) -> Callable[[str], str]:
    """A function that puts titles in capitals into ordinary letters. A German noun keeps its capital."""
    plain = {word.rstrip("'") for word in function_words}
    links = {word for word, tag in function_words.items() if tag in "DAOTPw"}

    def usual(word: str) -> str | None:
        if word in ACRONYMS:
            return None
        if (lower := word.lower()) in plain:
            return lower
        if len(word) < 3:
            return None
        if language == "de" and word.capitalize() in lemmas(language):
            return word.capitalize()
        return lower if lemmas(language).get(lower, "").islower() else None

    return partial(
        without_capitals, usual=usual, unknown=str.capitalize if language == "de" else str.lower, links=links
    )


def _in_sign_brackets(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """In (3,4) the comma parts two signs. A hyphen shows a chemical name instead: (1,3-dioxolan-2-yl)."""
    marks = np.flatnonzero((codes == ord("(")) | (codes == ord(")")) | (codes == ord("\n")))
    opens = (codes[marks] == ord("(")) & ~np.logical_or.reduceat(codes == ord("-"), marks)
    return np.repeat(np.append(False, opens), np.diff(marks, prepend=0, append=len(codes)))


def joined_key(words: Sequence[str], written: str) -> str:
    """Open, hyphenated and closed compounds are one: shut off, shut-off, shutoff."""
    key = "".join(fold_width_and_case(" ".join(words)).split())
    key = _JOINING_HYPHEN.sub("", key) if "-" in key else key
    return with_symbols(key, written, among_words=len(key) > 2)


def uncapitalised(word: str, dictionary: Mapping[str, str]) -> str:
    """Without the capital of a title or a sentence's first word. Names and acronyms keep theirs."""
    lower = word.lower()
    if word == lower or not word[1:].islower():
        return word
    first = lower.partition("-")[0]
    return lower if len(first) > 2 and dictionary.get(first, "").islower() else word


def is_term(form: str) -> bool:
    if len(form) == 2 and not form.isupper():  # Most are variables, or what a line break left of a word.
        return form in ELEMENTS or form in ("pH", "Öl", "Ei", "os")
    return bool(_HAS_WORD(form)) and form.count(" ") < 7 and (" " in form or not _CODE(form))
