"""Clusters texts with what a lexicon knows."""

from collections import defaultdict
from collections.abc import Sequence

from clustering.documents import Clustering, Document
from clustering.graph.bridges import Bridges
from clustering.methods import cluster
from clustering.options import Options
from extraction.languages import fold_han
from lexicon.access.models import Lexicon
from lexicon.topics.clustering.bridges import bridging_terms
from lexicon.topics.clustering.texts import Text
from lexicon.topics.clustering.words import plain_words, whole_words
from lexicon.topics.errors import as_user_errors


def cluster_texts(
    texts: Sequence[Text], options: Options, lexicon: Lexicon | None = None, changeset: int | None = None
) -> Clustering:
    with as_user_errors():
        if options.method == "graph":
            return cluster(as_documents(texts, lexicon, changeset), options)
        return _by_word_pairs(texts, options)


def _by_word_pairs(texts: Sequence[Text], options: Options) -> Clustering:
    """Kanji are compared as hanzi, but the pairs are given back as they were written."""
    documents = []
    written: dict[str, dict[str, str]] = defaultdict(dict)
    for text in texts:
        words = whole_words(text.subject_matter, text.language)
        documents.append(Document(text.language, fold_han(words)))
        if words:
            written[text.language].update(zip(documents[-1].words.split(), words.split(), strict=True))
    clustering = cluster(documents, options)
    first, second = (written[language] for language in sorted(written))
    pairs = [pair._replace(first=first[pair.first], second=second[pair.second]) for pair in clustering.pairs]
    return Clustering(clustering.clusters, pairs)


def as_documents(texts: Sequence[Text], lexicon: Lexicon | None, changeset: int | None = None) -> list[Document]:
    languages = {text.language for text in texts}
    terms = bridging_terms(lexicon, languages, changeset) if lexicon and len(languages) > 1 else {}
    bridges = {language: Bridges(terms.get(language, ())) for language in languages}
    documents = []
    for text in texts:
        words = plain_words(text.subject_matter)
        concepts = bridges[text.language].concepts_in(words)
        documents.append(Document(text.language, words, text.text, text.family, concepts))
    return documents
