import pytest

from clustering.options import Options
from lexicon.topics.clustering.analysis import as_documents, cluster_texts
from lexicon.topics.clustering.boilerplate import without_boilerplate
from lexicon.topics.clustering.labels import label_clusters
from lexicon.topics.clustering.texts import Text
from tests.corpora.building import make_corpus
from tests.review.building import found, publish_run
from tests.termbase.deciding import Pair, reject

BATTERY = {"正極": "cathode", "電解液": "electrolyte", "セパレータ": "separator", "活物質": "active material"}
MOTOR = {"回転子": "rotor", "軸受": "bearing", "磁石": "magnet", "巻線": "winding"}


def share_a_concept(lexicon, japanese, english):
    first, second = as_documents([Text("1", "ja", japanese), Text("2", "en", english)], lexicon)
    return bool(set(first.concepts) & set(second.concepts))


def test_a_validated_pair_links_languages_until_it_is_rejected(lexicon):
    publish_run(make_corpus(lexicon, "a", "ja", "en"), ("軸受", "bearing"), found("磁石", "stone", validated=False))
    assert share_a_concept(lexicon, "軸受部", "Two bearings")
    assert not share_a_concept(lexicon, "磁石", "stone")
    reject(lexicon, Pair("ja", "en", "軸受", "bearing"), actor=None)
    assert not share_a_concept(lexicon, "軸受部", "Two bearings")


def test_another_lexicons_pairs_link_nothing(lexicon, outsider):
    publish_run(make_corpus(outsider.memberships.get().lexicon, "a", "ja", "en"), ("軸受", "bearing"))
    assert not share_a_concept(lexicon, "軸受", "bearing")


def test_a_chinese_term_stands_in_for_the_same_in_kanji(lexicon):
    publish_run(make_corpus(lexicon, "a", "en", "zh"), ("semiconductor", "半导体"))
    assert share_a_concept(lexicon, "半導体装置", "A semiconductor device")


def test_mined_pairs_bring_japanese_and_english_patents_together_under_labels_of_their_subject(lexicon):
    publish_run(make_corpus(lexicon, "a", "en", "ja"), *((english, ja) for ja, english in (BATTERY | MOTOR).items()))
    texts = []
    for name, terms in ("battery", BATTERY), ("motor", MOTOR):
        for left_out in terms:
            japanese, english = zip(*(pair for pair in terms.items() if pair[0] != left_out), strict=True)
            stock = ("本考案の実施形態は、", "An embodiment of the invention has ") if name == "motor" else ("", "")
            texts += [Text(name, "ja", stock[0] + "、".join(japanese)), Text(name, "en", stock[1] + ", ".join(english))]
    clustering = cluster_texts(texts, Options(clusters=2), lexicon)
    assert sorted([texts[member.document].name for member in one] for one in clustering.clusters) == [
        ["battery"] * 8,
        ["motor"] * 8,
    ]
    labelled = {term for label in label_clusters(texts, clustering) for _, terms in label for term in terms}
    assert {"軸受", "bearing"} <= labelled <= {*BATTERY, *MOTOR, *BATTERY.values(), *MOTOR.values()}


@pytest.mark.parametrize(
    ("language", "text", "left"),
    [
        ("ja", "【課題】前記特徴量を特徴とする請求項１に記載の装置", ",,特徴量,する,1,の装置"),
        ("zh", "根据权利要求1所述的电机", ",,1,电机"),
        ("en", "Said unsaid shaft, wherein", ", unsaid shaft, ,"),
        ("de", "Welle, dadurch gekennzeichnet", "Welle, , ,"),
        ("ko", "발명", "발명"),
    ],
)
def test_stock_phrases_go_and_the_terms_beside_them_stay(language, text, left):
    assert without_boilerplate(text, language) == left
