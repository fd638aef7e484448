"""Clusters texts with what a lexicon knows."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from clustering.documents import Clustering, ClusteringError, Document
from clustering.graph.bridges import Bridges
from clustering.methods import cluster
from clustering.options import Options
from extraction.languages import base_language, fold_han
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.termbase.models import State, Term
from lexicon.topics.clustering.texts import Text
from lexicon.topics.clustering.words import plain_words, whole_words


def cluster_texts(
    texts: Sequence[Text], options: Options, lexicon: Lexicon | None = None, changeset: int | None = None
) -> Clustering:
    try:
        if options.method == "graph":
            return cluster(as_documents(texts, lexicon, changeset), options)
        return _by_word_pairs(texts, options)
    except ClusteringError as error:
        raise UserError(str(error)) from error


def _by_word_pairs(texts: Sequence[Text], options: Options) -> Clustering:
    """Kanji are compared as hanzi, but the pairs are given back as they were written."""
    documents = []
    written: dict[str, dict[str, str]] = defaultdict(dict)
    for text in texts:
        words = whole_words(text.text, text.language)
        documents.append(Document(text.language, fold_han(words)))
        if words:
            written[text.language].update(zip(documents[-1].words.split(), words.split(), strict=True))
    clustering = cluster(documents, options)
    first, second = (written[language] for language in sorted(written))
    pairs = [pair._replace(first=first[pair.first], second=second[pair.second]) for pair in clustering.pairs]
    return Clustering(clustering.clusters, pairs)


def as_documents(texts: Sequence[Text], lexicon: Lexicon | None, changeset: int | None = None) -> list[Document]:
    languages = {text.language for text in texts}
    terms = _bridging_terms(lexicon, languages, changeset) if lexicon else {}
    bridges = {language: Bridges(terms.get(language, ())) for language in languages}
    documents = []
    for text in texts:
        words = plain_words(text.text)
        concepts = bridges[text.language].concepts_in(words)
        documents.append(Document(text.language, words, text.text, text.family, concepts))
    return documents


def _bridging_terms(
    lexicon: Lexicon, languages: Collection[str], changeset: int | None
) -> dict[str, list[tuple[str, int]]]:
    """By language, the approved terms of the entries that have some in two of the languages."""
    approved = Term.history.as_of(lexicon, changeset).filter(state=State.APPROVED)
    entries = defaultdict(set)
    for concept, code, text in approved.values_list("concept", "language", "text").iterator():
        if base_language(code) in languages and (words := plain_words(text)):
            entries[concept].add((base_language(code), words))
    terms = defaultdict(list)
    # Numbered by their content, because ids would make the result depend on the order of entry.
    for number, entry in enumerate(sorted(map(sorted, entries.values()))):
        if len({language for language, _ in entry}) > 1:
            for language, words in entry:
                terms[language].append((words, number))
    return terms
