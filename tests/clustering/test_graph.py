import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import clustering as benchmark
from clustering import methods
from clustering.documents import ClusteringError, Document
from clustering.graph import embeddings
from clustering.graph.bridges import Bridges
from clustering.labels import telling_terms
from clustering.methods import cluster
from clustering.options import Options

LATIN, GREEK, CYRILLIC = "abdegilmnorsu", "αβγδεζηθικλμν", "бвгджзклмнпрс"


def word(number, alphabet):
    return "".join(random.Random(number).choices(alphabet, k=7))


def collection(alphabets, each=12):
    """Document n is on topic n % 3. Half of its words are its language's own filler."""
    chance = random.Random(0)
    documents = []
    for place, (language, alphabet) in enumerate(alphabets.items(), 1):
        for n in range(3 * each):
            numbers = [100 * (n % 3) + chance.randrange(20) for _ in range(10)]
            numbers += [1000 * place + chance.randrange(20) for _ in range(10)]
            documents.append(Document(language, " ".join(word(number, alphabet) for number in numbers)))
    return documents


def groups(documents, **options):
    return sorted(
        sorted(member.document for member in found) for found in cluster(documents, Options(**options)).clusters
    )


def by_topic(size):
    return [list(range(topic, size, 3)) for topic in range(3)]


@pytest.mark.parametrize("languages", [["en"], ["en", "es"], ["en", "es", "fr", "de"]])
def test_it_finds_the_topics_and_their_number_in_any_number_of_languages(languages):
    documents = collection(dict.fromkeys(languages, LATIN))
    assert groups(documents) == by_topic(len(documents))


def test_the_lexicon_links_languages_that_share_no_spelling():
    alphabets = {"en": LATIN, "el": GREEK, "ru": CYRILLIC}
    documents = collection(alphabets)
    assert groups(documents, clusters=3) != by_topic(108)
    bridges = {code: Bridges((word(n, letters), n) for n in range(0, 300, 2)) for code, letters in alphabets.items()}
    bridged = [replace(one, concepts=bridges[one.language].concepts_in(one.words)) for one in documents]
    assert groups(bridged, clusters=3) == by_topic(108)


def test_a_few_families_link_them_too_and_keep_an_empty_member():
    documents = [*collection({"en": LATIN, "el": GREEK}), Document("el", "")]
    linked = [replace(one, family=str(n % 36)) if n % 36 < 12 else one for n, one in enumerate(documents)]
    assert groups(linked, clusters=3) == by_topic(73)


def test_an_encoder_links_them_too(monkeypatch):
    documents = [replace(one, text=str(n % 3)) for n, one in enumerate(collection({"en": LATIN, "el": GREEK}))]
    monkeypatch.setattr(embeddings, "encode", lambda texts, model: np.eye(3)[list(map(int, texts))])
    assert groups(documents, clusters=3, model="any") == by_topic(72)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(embeddings, "is_installed", lambda: False)
    with pytest.raises(ClusteringError, match=r"\[embeddings\]"):
        groups(collection({"en": LATIN}), model="any")


def test_documents_beyond_the_graph_are_placed_in_its_clusters(monkeypatch):
    monkeypatch.setattr(methods, "GRAPH_SIZE", 90)
    assert groups(collection({"en": LATIN, "es": LATIN}, each=50), clusters=3) == by_topic(300)


def test_documents_with_nothing_to_go_by_are_unassigned():
    documents = [*collection({"en": LATIN}), Document("en", ""), Document("fr", "xxwv")]
    assert groups(documents, clusters=3) == by_topic(36)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_every_number_of_clusters_up_to_that_of_the_documents_is_given(size):
    documents = collection({"en": LATIN})[:size]
    assert [len(groups(documents, clusters=count)) for count in range(1, size + 1)] == list(range(1, size + 1))
    with pytest.raises(ClusteringError, match=f"Cannot make {size + 1} clusters"):
        groups(documents, clusters=size + 1)


def test_copies_of_one_text_are_one_cluster_and_no_text_is_an_error():
    assert groups([Document("en", "rotor stator")] * 4) == [[0, 1, 2, 3]]
    with pytest.raises(ClusteringError, match="no document has any words"):
        groups([Document("en", "")] * 4)


def test_terms_are_found_inflected_and_inside_runs_of_characters():
    bridges = Bridges([("movable frame", 1), ("frame", 2), ("battery", 3), ("电极", 4), ("センサー", 5)])
    assert bridges.concepts_in("two movable frames and batteries framework") == (1, 2, 3)
    assert bridges.concepts_in("形成栅电极 温度 センサ") == (4, 5)


def test_a_label_has_what_sets_a_cluster_apart_and_no_term_twice():
    terms = {n: {"device", *(["rotor", "rotor core"] if n < 6 else ["anode"])} for n in range(12)}
    weights = {"device": 1, "rotor": 0.5, "rotor core": 1, "anode": 1}
    assert telling_terms([range(6), range(6, 12)], terms, weights, 1) == [["rotor core"], ["anode"]]
    assert "rotor" not in telling_terms([range(6)], terms, weights, 5)[0]


@pytest.mark.parametrize(("method", "name"), [("graph", "sib200-jazh"), ("graph", "wikinews"), ("direct", "debian")])
def test_real_documents_reach_the_target(shared, method, name):
    result = benchmark.mean_result(name, benchmark.SETS[name], method)
    least_f, least_cross_f = benchmark.TARGETS[method][name]
    assert result.f >= least_f and result.cross_f >= least_cross_f
