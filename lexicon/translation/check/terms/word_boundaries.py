"""Whether a term stands in a text as a word, as a part of a compound, or spread over a coordination."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from extraction.languages import search_key
from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.sentences import Sentence
from lexicon.translation.check.terms.term_finder import Occurrence

# jieba's dictionary joins these to a word without making another word of it: 电机中, 该电机, 自动化.
_LOOSE_BEFORE = frozenset("并该此本各每某其个之的和与或及在从对用将被由于为是有无非不未已可再新旧")
_LOOSE_AFTER = frozenset(
    "中上下内外里前后间时处侧的地得们等为到成在于给了着过出好完性化式型状用和与或及是会能可将被要就也都则而并"
)
_SHORTEST_STEM = 4
_PLURALS = ("", "e", "n", "s", "en", "es")
_LONGEST_ENDING = 5
_LONGEST_CONJUNCT = 30
# With one of these before it, a German noun is another word: Richtung, Vorrichtung.
_GERMAN_PREFIX = re.compile(
    r"(?:^(?:an|ab|auf|aus|be|ge|er|um|zu|ver|ent|vor|ein)|(?<!prot)(?<!st)(?<!kl)ein|vor)$"
).search
_GERMAN_SPELLINGS = (("ph", "f"), ("ck", "k"), ("c", "k"))


def is_word(sentence: Sentence, occurrence: Occurrence) -> bool:
    """False of 电机 in 发电机. Only in Chinese can an occurrence lie inside a word."""
    if sentence.language != "zh":
        return True
    # A longer term that runs over jieba's words is there all the same: 用户名将 is not 用户 and 名将.
    inner = range(occurrence.first + 1, occurrence.last)
    if len(inner) > 1 and any(map(sentence.starts_word, inner)):
        return True
    first, last = whole_words(sentence, occurrence)
    before, after = sentence.words[first : occurrence.first], sentence.words[occurrence.last : last]
    # What is left over of a phrase such as 驱动电机 is a word itself.
    return (len(before) != 1 or before[0] in _LOOSE_BEFORE) and (len(after) != 1 or after[0] in _LOOSE_AFTER)


def whole_words(sentence: Sentence, occurrence: Occurrence) -> tuple[int, int]:
    first, last = occurrence.first, occurrence.last
    while first and not sentence.starts_word(first):
        first -= 1
    while not sentence.starts_word(last):
        last += 1
    return first, last


class LooseSearch:
    """Looks in a translation for a term that is not there as a word of its own."""

    def __init__(self, sentence: Sentence, text: Text) -> None:
        self._sentence, self._text = sentence, text

    def in_longer_words(self, term: str) -> Iterator[int]:
        """The tokens of the compounds and derived words that hold the term's stem."""
        if self._sentence.language == "zh":
            return
        key = self._spelling(term)
        stem, is_german = key[: max(len(key) - 1, _SHORTEST_STEM)], self._sentence.language == "de"
        for word, tokens in self._words.items():
            if (start := word.rfind(stem)) < 0:
                continue
            ending = word[start + len(stem) :]
            # Only German puts a noun in the middle of a word, and a short stem there may be chance.
            is_at_end = len(ending) <= 3 if len(stem) >= _SHORTEST_STEM else ending in _PLURALS
            is_at_edge = word.startswith(stem) or is_at_end
            is_inside = is_german and len(key) >= _SHORTEST_STEM and key in word
            if (is_at_edge or is_inside) and not (is_german and _GERMAN_PREFIX(word[:start])):
                yield from tokens

    def is_form_of(self, token: int, term: str) -> bool:
        """It is the term in another spelling, or has a short ending: Dekodierer, mittig, paarweise."""
        word, key = self._spelling(self._sentence.written(token, token + 1)), self._spelling(term)
        return word.startswith(key[: max(len(key) - 1, _SHORTEST_STEM)]) and len(word) - len(key) <= _LONGEST_ENDING

    def is_coordinated(self, term: str) -> bool:
        """Z值 is in Z和M值, and Innenwand in "Innen- und Außenwand"."""
        wording, key = self._text.wording, Text(term, self._text.wording.language).folded
        folded = self._text.folded
        if not wording.is_spaced:
            cuts = list(range(1, len(key)))
        else:
            cuts = [n for n in range(3, len(key) - 2) if key[n] == " " or wording.has_compounds]
        for cut in cuts:
            head, tail = key[:cut], key[cut:].strip()
            hyphen = "-" if wording.is_spaced and key[cut] != " " else "-?"
            for match in re.finditer(re.escape(head) + hyphen, folded) if head in folded else ():
                link = wording.list.match(folded, match.end())
                reach = _LONGEST_CONJUNCT if wording.is_spaced else cut + 4
                if link and tail in folded[link.end() + 1 : link.end() + reach + len(tail)]:
                    return True
        return False

    @cached_property
    def _words(self) -> dict[str, list[int]]:
        words = defaultdict(list)
        for token in range(len(self._sentence.words)):
            words[self._spelling(self._sentence.written(token, token + 1))].append(token)
        return words

    def _spelling(self, word: str) -> str:
        key = search_key(word)
        for old, new in _GERMAN_SPELLINGS if self._sentence.language == "de" else ():
            key = key.replace(old, new)
        return key
