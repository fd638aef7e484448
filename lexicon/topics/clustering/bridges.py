"""The terms that link languages: a lexicon's approved entries, and the pairs that mining has validated."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Exists, OuterRef

from extraction.languages import base_language
from lexicon.access.models import Lexicon
from lexicon.mining.models import Candidate
from lexicon.termbase.models import Decision, State, Term, Verdict
from lexicon.topics.clustering.words import plain_words

_MOST_PAIRS = 100_000  # Of each corpus, the most useful.
_HAN = {"ja", "zh"}

_Term = tuple[str, str]  # Its language and its words.


def bridging_terms(
    lexicon: Lexicon, languages: Collection[str], changeset: int | None
) -> dict[str, list[tuple[str, int]]]:
    """By language, the words and the number of each concept that has terms in two of the languages."""
    terms = defaultdict(list)
    concepts = (_within(concept, languages) for concept in (*_entries(lexicon, changeset), *_mined(lexicon, changeset)))
    # Numbered by their content, because ids would make the result depend on the order of entry.
    for number, concept in enumerate(sorted(set(concepts))):
        if len({language for language, _ in concept}) > 1:
            for language, words in concept:
                terms[language].append((words, number))
    return terms


def _within(concept: set[_Term], languages: Collection[str]) -> tuple[_Term, ...]:
    """Kanji are folded to hanzi, so a Chinese term can stand in for a missing Japanese one, and the reverse."""
    missing = _HAN - {language for language, _ in concept}
    borrowed = {(other, text) for language, text in concept if language in _HAN for other in missing}
    wanted = ((language, plain_words(text)) for language, text in concept | borrowed if language in languages)
    return tuple(sorted({term for term in wanted if term[1]}))


def _entries(lexicon: Lexicon, changeset: int | None) -> Collection[set[_Term]]:
    approved = Term.history.as_of(lexicon, changeset).filter(state=State.APPROVED)
    entries = defaultdict(set)
    for concept, code, text in approved.values_list("concept", "language", "text").iterator():
        entries[concept].add((base_language(code), text))
    return entries.values()


def _mined(lexicon: Lexicon, changeset: int | None) -> Collection[set[_Term]]:
    """A term with all its translations is one concept, whichever direction each corpus was mined in."""
    concepts: dict[_Term, set[_Term]] = defaultdict(set)
    for pair in _validated_pairs(lexicon, changeset):
        language, text = min(pair)
        concepts[language, text.casefold()].update(pair)
    return concepts.values()


def _validated_pairs(lexicon: Lexicon, changeset: int | None) -> Iterator[tuple[_Term, _Term]]:
    refused = Decision.history.as_of(lexicon, changeset).exclude(verdict=Verdict.ACCEPTED)
    is_refused = Exists(refused.filter(source_key=OuterRef("source_key"), target_key=OuterRef("target_key")))
    for corpus in lexicon.corpora.all():
        source_language, target_language = map(base_language, corpus.languages)
        validated = Candidate.objects.current().filter(~is_refused, corpus=corpus, validated=True)
        for source, target in validated.order_by("-usefulness", "pair_hash").values_list("source", "target")[
            :_MOST_PAIRS
        ]:
            yield (source_language, source), (target_language, target)
