"""Each cluster's most telling terms, in each of its languages."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np
import stopwordsiso

from clustering.documents import Clustering
from clustering.labels import telling_terms
from extraction.languages import MINED_LANGUAGES, find_terms, identity_key, tokenise
from extraction.termhood.scoring import is_general, termhoods
from lexicon.topics.clustering.texts import Text
from lexicon.topics.clustering.words import written_words

_TERMS_IN_LABEL = 8
_READ_PER_LANGUAGE = 3000

Label = list[tuple[str, list[str]]]  # Terms by language, the collection's commonest language first.


def label_clusters(texts: Sequence[Text], clustering: Clustering, stop_terms: Collection[str] = ()) -> list[Label]:
    clusters = [[member.document for member in cluster] for cluster in clustering.clusters]
    by_language = {}
    mix = Counter(text.language for text in texts)
    for language in sorted(mix, key=lambda language: (-mix[language], language)):
        read = _spread_out([[n for n in cluster if texts[n].language == language] for cluster in clusters])
        terms = _terms([texts[n].subject_matter for n in read], language, stop_terms)
        spread = Counter(term for found in terms for term in found)
        seen = list(spread.values())
        # The square root lets a plain word that marks a topic, such as "election", hold its own against compounds.
        weights = dict(zip(spread, np.sqrt(termhoods(list(spread), language, seen, seen, len(read))), strict=True))
        by_language[language] = telling_terms(clusters, dict(zip(read, terms, strict=True)), weights, _TERMS_IN_LABEL)
    return [[(language, best[n]) for language, best in by_language.items() if best[n]] for n in range(len(clusters))]


def _spread_out(clusters: list[list[int]]) -> list[int]:
    """Some members of every cluster, typical and not, so that the time does not grow with the collection."""
    most = max(_READ_PER_LANGUAGE // len(clusters), 10)
    if sum(map(len, clusters)) <= _READ_PER_LANGUAGE:
        most = _READ_PER_LANGUAGE
    return sorted({n for cluster in clusters for n in cluster[:: len(cluster) // most + 1]})


def _terms(texts: list[str], language: str, stop_terms: Collection[str]) -> list[set[str]]:
    """The terms of each text, each in the commonest of its spellings."""
    stopped = {identity_key(term, language) for term in stop_terms}
    if language not in MINED_LANGUAGES:
        stopped |= stopwordsiso.stopwords(language)
        return [set(written_words(text).split()) - stopped for text in texts]
    lines = [(n, line) for n, text in enumerate(texts) for line in text.splitlines()]
    paragraphs = [line for _, line in lines]
    tokens = tokenise(paragraphs, language)
    spans = find_terms(paragraphs, tokens, language)
    uses = np.bincount(spans.form_ids, minlength=len(spans.forms))
    commonest: dict[str, str] = {}
    for form in np.argsort(-uses, kind="stable").tolist():
        commonest.setdefault(spans.keys[form], spans.forms[form])
    found = defaultdict(set)
    places = np.searchsorted(tokens.offsets, spans.firsts, "right") - 1
    for place, form in zip(places.tolist(), spans.form_ids.tolist(), strict=True):
        if spans.keys[form] not in stopped and not is_general(spans.forms[form], language):
            found[lines[place][0]].add(commonest[spans.keys[form]])
    return [found[n] for n in range(len(texts))]
