"""Where letter case carries meaning, as in Co and CO, and where it carries none, as in a title in capitals."""

import re
import unicodedata
from collections.abc import Callable, Container

from extraction.languages.common.wordlists import word_set

# Those of two letters, but for the heaviest, which no patent uses.
ELEMENTS = word_set("""He Li Be Ne Na Mg Al Si Cl Ar Ca Sc Ti Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Zr Nb Mo
    Tc Ru Rh Pd Ag Cd In Sn Sb Te Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta Re Os Ir Pt Au Hg Tl Pb Bi
    Po At Rn Fr Ra Ac Th Pa Np Pu Am Cm No""")
_ELEMENT = "|".join(sorted(ELEMENTS))
# A formula that would be another in capitals (GaN, GAN), or a unit whose m is milli and not mega.
_SYMBOL = rf"[HBCNOFPSKVYIWU]*(?:(?:{_ELEMENT})[HBCNOFPSKVYIWU]*)+|m(?:W|V|A|J|M|N|Pa|Hz|Wh)"
_LETTER = "A-Za-zÀ-ɏ"
_SYMBOLS = re.compile(rf"(?<![{_LETTER}])(?:{_SYMBOL})(?![{_LETTER}])")
# In a phrase of a European language, these are more often words and prefixes with the capital of a sentence or title.
_SYMBOLS_AMONG_WORDS = re.compile(
    r"(?!(?:In|As|At|Be|He|No|Am|Er|La|Au|Ce|Se|Ne|Al)(?![A-Z\d])|Re-|Bi-"
    r"|Co-(?=[a-z]|Poly)(?!\w*(?:based|doped|containing|rich|free|haltig)))" + _SYMBOLS.pattern
)
_MIXED_CASE = re.compile("[A-ZＡ-Ｚ][a-zａ-ｚ]|[mｍ][A-ZＡ-Ｚ]").search

_CAPITAL_WORD = "[A-ZÀ-ÖØ-Þ][A-ZÀ-ÖØ-Þß]*"
_CAPITAL_WORDS = re.compile(rf"(?<!\w){_CAPITAL_WORD}(?!\w)")
_RUNS_OF_CAPITALS = re.compile(rf"(?<!\w)(?={_CAPITAL_WORD}\b){_CAPITAL_WORD}(?:[ ,'’/-]+{_CAPITAL_WORD}(?!\w))*")
_HAS_CAPITALS = re.compile("[A-ZÀ-Þ]{2}").search
_LONGEST_ACRONYM = 5


def with_symbols(key: str, text: str, *, among_words: bool = False) -> str:
    """The case-folded key of a text, with the capitals of its chemical symbols and units put back."""
    if not _MIXED_CASE(text):
        return key
    place = 0
    for symbol in (_SYMBOLS_AMONG_WORDS if among_words else _SYMBOLS).findall(unicodedata.normalize("NFKC", text)):
        if (start := key.find(symbol.lower(), place)) >= 0:
            place = start + len(symbol)
            key = key[:start] + symbol + key[place:]
    return key


def without_capitals(
    text: str, usual: Callable[[str], str | None], unknown: Callable[[str], str], links: Container[str]
) -> str:
    """The text, of the same length, with its titles in ordinary letters. Acronyms stay: CAN bus, OR GATE, ON/OFF.

    `usual` gives the spelling of a word that the dictionary has, and `unknown` that of any other long word. `links` are
    the articles and prepositions.
    """
    if not _HAS_CAPITALS(text):
        return text

    def respell(word: re.Match[str]) -> str:
        new = usual(word[0]) or (unknown(word[0]) if len(word[0]) > _LONGEST_ACRONYM + 1 else word[0])
        return new if len(new) == len(word[0]) else word[0]

    def is_title(run: str) -> bool:
        written = _CAPITAL_WORDS.findall(run)
        words = [word.lower() for word in written if usual(word)]
        longest, linking = max(map(len, words), default=0), sum(len(word) > 1 and word in links for word in words)
        # Beside another acronym a link may be one too (DES CBC), unless there are more words.
        is_phrase = 0 < linking < (len(words) if len(written) < 3 else len(written))
        return is_phrase or longest > _LONGEST_ACRONYM or (len(words) > 2 and longest > 3)

    if text.isupper() and is_title(text):
        return _CAPITAL_WORDS.sub(respell, text)
    return _RUNS_OF_CAPITALS.sub(lambda run: _CAPITAL_WORDS.sub(respell, run[0]) if is_title(run[0]) else run[0], text)
