"""Texts cut into tokens, as plain lists: a check looks at a few tokens at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.languages import MINED_LANGUAGES, base_language, search_key, tokenise
from extraction.languages.folding import symbol_key
from extraction.languages.registry import UNSPACED
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, PUNCTUATION, SIGN, WORD_START, Tokens

_WORD = re.compile(r"(?P<number>\d+[a-zA-Z]?(?![^\W\d]))|(?P<word>[^\W\d]+)|\S")
_ENDING = re.compile("(?<=...)(?:e[rm]?|[ns]){1,4}$")
_SIGN = SIGN | NUMBER | WORD_START
_LONGEST_NAME = 12


@dataclass(slots=True)
class Sentence:
    text: str
    language: str
    # Folded, and in European languages lemmas.
    words: list[str]
    starts: list[int]
    ends: list[int]
    flags: list[int]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Here and throughout, `last` is the token after the last."""
        return self.starts[first], self.ends[last - 1]

    def written(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last - 1]]

    def starts_word(self, token: int) -> bool:
        return token == len(self.flags) or bool(self.flags[token] & WORD_START)

    def in_compound(self, first: int, last: int) -> bool:
        """Whether a noun beside these tokens makes them part of a longer term."""
        return self._joins(first - 1, first) or self._joins(last, last - 1)

    def name_before(self, token: int) -> int:
        """Where the run of nouns starts that ends just before this token."""
        first = token
        while first > max(token - _LONGEST_NAME, 0) and self.flags[first - 1] & NOUN:
            first -= 1
        while first < token and (self.flags[first] & FUNCTION or not self.starts_word(first)):
            first += 1
        return first

    def _joins(self, neighbour: int, own: int) -> bool:
        if not 0 <= neighbour < len(self.flags) or not self.flags[neighbour] & self.flags[own] & NOUN:
            return False
        # An adjective describes a European term and leaves it the same term. Nor are two German nouns a compound.
        if self.language not in UNSPACED:
            return self.language not in ("de", "") and not self.flags[neighbour] & MODIFIER
        left, right = sorted((neighbour, own))
        return self.ends[left] == self.starts[right] or not (self.words[left].isascii() or self.words[right].isascii())


def analyse(texts: Sequence[str], language: str) -> list[Sentence]:
    """In a language that has no tokeniser, every word counts as a noun and the sentences' language is ""."""
    base = base_language(language)
    if base not in MINED_LANGUAGES or not texts:
        return [_cut_at_spaces(text) for text in texts]
    return sentences_of(texts, tokenise(texts, language), base)


def sentences_of(texts: Sequence[str], tokens: Tokens, language: str) -> list[Sentence]:
    words = list(map(tokens.vocabulary.__getitem__, tokens.ids.tolist()))
    starts, ends, flags, offsets = (a.tolist() for a in (tokens.starts, tokens.ends, tokens.flags, tokens.offsets))
    return [
        Sentence(text, language, words[first:last], starts[first:last], ends[first:last], flags[first:last])
        for text, first, last in zip(texts, offsets, offsets[1:], strict=False)
    ]


def stem(word: str) -> str:
    """A European word without what may be an ending, for forms that the lemma dictionary lacks."""
    return _ENDING.sub("", search_key(word))


def _cut_at_spaces(text: str) -> Sentence:
    sentence = Sentence(text, "", [], [], [], [])
    for match in _WORD.finditer(text):
        in_brackets = sentence.words[-1:] == ["("] or (
            sentence.words[-1:] == [","] and sentence.flags[-2:-1] == [_SIGN]
        )
        number = _SIGN if in_brackets else NUMBER | WORD_START
        sentence.flags.append(number if match["number"] else WORD_START | (NOUN if match["word"] else PUNCTUATION))
        sentence.words.append(symbol_key(match[0]))
        sentence.starts.append(match.start())
        sentence.ends.append(match.end())
    return sentence
