"""Labels and word pairs are taken from documents, so a purge must reach them."""

from extraction.languages import MINED_LANGUAGES, base_language, find_terms, search_key, tokenise
from lexicon.corpora.models import Document
from lexicon.topics.clustering.texts import stored_texts
from lexicon.topics.clustering.words import whole_words
from lexicon.topics.models import Cluster, WordPair

_IDS_AT_ONCE = 5000


def forget_document(document: Document) -> None:
    """Call this before deleting it. Its words go even if other documents have them; the next run brings those back."""
    corpus = document.corpus
    if not corpus.clustering_runs.exists():
        return
    codes = {corpus.source_language, corpus.target_language, *document.sections.values_list("language", flat=True)}
    itself = Document.objects.filter(pk=document.pk)
    words: set[str] = set()
    for language in set(map(base_language, codes)):
        for text in stored_texts(itself, [language]).values():
            words.update(whole_words(text.text, language).split())
            if language in MINED_LANGUAGES:
                lines = text.text.splitlines()
                spans = find_terms(lines, tokenise(lines, language), language)
                words.update(spans.forms, spans.keys)
    keys = set(map(search_key, words))
    _forget_labels(document, keys)
    pairs = WordPair.objects.filter(run__corpus=corpus)
    rows = pairs.values_list("pk", "first", "second").iterator()
    doomed = [pk for pk, *both in rows if keys.intersection(map(search_key, both))]
    for start in range(0, len(doomed), _IDS_AT_ONCE):
        WordPair.objects.filter(pk__in=doomed[start : start + _IDS_AT_ONCE]).delete()


def _forget_labels(document: Document, keys: set[str]) -> None:
    for cluster in Cluster.objects.filter(memberships__document=document):
        kept = [
            (language, [term for term in terms if search_key(term) not in keys]) for language, terms in cluster.labels
        ]
        cluster.labels = [(language, terms) for language, terms in kept if terms]
        cluster.save(update_fields=["labels"])
