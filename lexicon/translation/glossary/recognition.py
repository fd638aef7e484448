"""The lexicon's terms in a source text, as a CAT tool shows them to the translator."""

from collections.abc import Sequence
from typing import NamedTuple

from lexicon.access.models import Lexicon
from lexicon.termbase.exchange.conversion import language_pair
from lexicon.translation.check.sentences import Sentence, analyse
from lexicon.translation.check.terms.senses import Sense, Vocabulary
from lexicon.translation.check.terms.term_finder import Finder, Occurrence, longest
from lexicon.translation.check.terms.word_boundaries import is_word


class FoundTerm(NamedTuple):
    start: int
    end: int
    text: str
    sense: Sense
    nested: bool


def terms_in(
    lexicons: Sequence[Lexicon], texts: Sequence[str], source: str, target: str, *, release: str = "", field: str = ""
) -> list[list[FoundTerm]]:
    """For each text, from left to right and the longer first."""
    source, target = language_pair(source, target)
    vocabulary = Vocabulary(lexicons, source, target, release=release, field=field)
    finder, sentences = Finder(vocabulary.source_terms, source), analyse(texts, source)
    found = [recognise(finder, sentence) for sentence in sentences]
    senses = vocabulary.senses({one.key for occurrences in found for one in occurrences})
    results = []
    for sentence, occurrences in zip(sentences, found, strict=True):
        translated = [one for one in occurrences if one.key in senses]
        outer = set(longest(translated))
        results.append(
            [
                FoundTerm(*sentence.span(*one[:2]), sentence.written(*one[:2]), senses[one.key], one not in outer)
                for one in translated
            ]
        )
    return results


def recognise(finder: Finder, sentence: Sentence) -> list[Occurrence]:
    """A term inside a longer one still helps the translator, but only where it is made of whole words."""
    found = [one for one in finder.find(sentence) if is_word(sentence, one)]
    whole = [one for one in found if sentence.starts_word(one.first) and sentence.starts_word(one.last)]
    return sorted({*whole, *longest(found)}, key=lambda one: (one.first, -one.last, one.key))
