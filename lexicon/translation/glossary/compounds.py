"""The parts of a compound that the lexicon can translate."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from extraction.languages import base_language, identity_key
from extraction.languages.folding import KATAKANA
from lexicon.translation.check.sentences import Sentence, analyse
from lexicon.translation.check.terms.senses import Vocabulary
from lexicon.translation.check.terms.term_finder import Finder, Occurrence, longest
from lexicon.translation.check.terms.word_boundaries import is_word

# Compounds that the tokeniser leaves whole, and the fewest characters of a part that is not there by chance.
_CLOSED_COMPOUNDS = {"de": (re.compile(r"\w{7,}"), 4), "ja": (re.compile(f"[{KATAKANA}]{{6,}}"), 3)}


class Part(NamedTuple):
    term: str
    translation: str


def known_parts(forms: Sequence[str], vocabulary: Vocabulary, language: str) -> list[list[Part]]:
    """For each form, its longest parts that have an allowed translation, from left to right."""
    finder, keys = Finder(vocabulary.source_terms, language), set(vocabulary.source_terms.values())
    found = [list(_places(sentence, finder, keys, language)) for sentence in analyse(forms, language)]
    senses = vocabulary.senses({one.key for places in found for one in places})
    translated = {key: Part(sense.source, sense.expected[0]) for key, sense in senses.items() if sense.expected}
    chosen = (longest([one for one in places if one.key in translated]) for places in found)
    return [list(dict.fromkeys(translated[one.key] for one in places)) for places in chosen]


def _places(sentence: Sentence, finder: Finder, keys: Collection[str], language: str) -> Iterator[Occurrence]:
    """They count characters, not tokens."""
    for one in finder.find(sentence):
        if is_word(sentence, one):
            yield Occurrence(*sentence.span(one.first, one.last), one.key)
    if keys and (closed := _CLOSED_COMPOUNDS.get(base_language(language))):
        pattern, least = closed
        for word in pattern.finditer(sentence.text):
            start, end = word.span()
            # A part is the beginning or the end of the word, and leaves enough for another.
            for cut in range(start + least, end - least + 1):
                for span in (start, cut), (cut, end):
                    if (key := identity_key(sentence.text[slice(*span)].capitalize(), language)) in keys:
                        yield Occurrence(*span, key)
