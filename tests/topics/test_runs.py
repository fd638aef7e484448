import pytest
from django_celery_beat.models import PeriodicTask

from lexicon.corpora.models import Document
from lexicon.errors import UserError
from lexicon.jobs.scheduling.schedules import run_schedule
from lexicon.jobs.steps import start_job
from lexicon.jobs.terminal import run_to_end
from lexicon.operations.withdrawal import start_withdrawal
from lexicon.termbase.entries.curation import write_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.models import SubjectField, Term
from lexicon.topics import runs
from lexicon.topics.clustering.analysis import as_documents
from lexicon.topics.clustering.texts import Text
from lexicon.topics.clusters import current_clusters, current_run, with_sizes
from lexicon.topics.models import Cluster, Run
from lexicon.topics.pipeline import active_job, return_to, schedule_clustering
from lexicon.topics.steps import place_documents
from tests.corpora.building import add_pairs, make_corpus
from tests.topics.conftest import TOPICS, add_document, cluster_now, numbers


def holding(number):
    return Cluster.objects.get(run__current=True, memberships__document__number=number)


def place(corpus):
    run_to_end(start_job(corpus.lexicon, kind="test", title="", actor=None, stages=[[place_documents.task(corpus.pk)]]))


def test_a_run_stores_clusters_with_their_labels_languages_and_classes(corpus, lexicon):
    cluster_now(corpus)
    batteries = holding("H01M-ja-0")
    assert current_clusters(lexicon).count() == 2
    assert with_sizes([batteries])[0].mix == {"ja": 5, "zh": 5}
    assert with_sizes([batteries])[0].ipc == [("H01M", 10)]
    labels = dict(batteries.labels)
    assert set(labels["ja"]) == set(TOPICS["H01M 10/05"]["ja"])
    assert "电解液" in labels["zh"]


def test_new_documents_are_placed_once_and_names_stay(corpus):
    cluster_now(corpus)
    Cluster.objects.filter(pk=holding("H02K-ja-0").pk).update(name="Motors")
    add_document(corpus, "new", "zh", "一种具有轴承和永久磁铁的电机。", ["F16C 19/00"])
    add_document(corpus, "relative", "zh", "正极和负极。", family=Document.objects.get(number="H02K-ja-0").family)
    add_document(corpus, "empty", "zh", "123")
    place(corpus)
    place(corpus)
    motors = holding("new")
    assert motors.name == "Motors" and ("F16C", 1) in with_sizes([motors])[0].ipc
    assert sorted(motors.memberships.filter(placed=True).values_list("document__number", flat=True)) == [
        "new",
        "relative",
    ]
    assert not Document.objects.get(number="empty").memberships.exists()


def test_a_later_run_inherits_names_and_an_earlier_one_can_be_returned_to(corpus, lexicon):
    first = cluster_now(corpus)
    field = SubjectField.objects.create(lexicon=lexicon, name="Electrochemistry")
    Cluster.objects.filter(pk=holding("H01M-ja-0").pk).update(name="Batteries", field=field)
    add_document(corpus, "new", "ja", "二次電池の正極。")
    second = cluster_now(corpus, seed=1)
    assert (holding("new").run, holding("new").name, holding("new").field) == (second, "Batteries", field)
    assert holding("H02K-ja-0").name == ""
    return_to(first, actor=None)
    run_to_end(lexicon.jobs.latest("pk"))
    assert holding("new").run == first
    with pytest.raises(UserError, match="current run"):
        runs.delete_run(first)
    runs.delete_run(second)
    assert list(Run.objects.all()) == [first]


def test_an_interrupted_run_is_never_seen_and_is_cleared_by_the_next(corpus, lexicon, monkeypatch):
    first = cluster_now(corpus)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(runs, "_inherit_names", lambda *runs: 1 / 0)
        cluster_now(corpus, clusters=3)
    assert {cluster.run for cluster in current_clusters(lexicon)} == {first}
    last = cluster_now(corpus)
    assert set(Run.objects.all()) == {first, last}


def test_the_papers_method_keeps_its_word_pairs_out_of_the_lexicon(corpus):
    run = cluster_now(corpus, method="direct", clusters=2)
    assert run.word_pairs.filter(first="電池", second="电池", kind="orthographic").exists()
    assert run.pair_count == run.word_pairs.count()
    assert {number[:4] for number in numbers(holding("H01M-ja-0"))} == {"H01M"}
    assert not Term.objects.exists()


def test_only_approved_entries_are_bridges(lexicon):
    bearing = Entry((EntryTerm("ja", "軸受"), EntryTerm("en-US", "bearing")))
    rotor = Entry((EntryTerm("ja", "回転子"), EntryTerm("en", "rotor"))).with_state("proposed")
    write_entries(lexicon, [bearing, rotor], actor=None)
    japanese, english = as_documents(
        [Text("1", "ja", "回転子の軸受部"), Text("2", "en", "Bearings of a rotor")], lexicon
    )
    assert japanese.concepts == english.concepts and len(english.concepts) == 1


def test_a_schedule_repeats_the_current_options_and_ends_with_its_corpus(corpus):
    cluster_now(corpus, clusters=3)
    schedule_clustering(corpus, "0 4 1 * *")
    name = f"clustering:{corpus.pk}"
    run_schedule(name)
    run_schedule(name)
    run_to_end(active_job(corpus))
    assert active_job(corpus) is None
    assert (Run.objects.count(), current_run(corpus).clusters.count()) == (2, 3)
    corpus.delete()
    run_schedule(name)
    assert not PeriodicTask.objects.filter(name=name).exists()


def test_a_withdrawn_document_leaves_its_cluster(corpus):
    cluster_now(corpus)
    run_to_end(start_withdrawal(corpus, [Document.objects.get(number="H01M-zh-0")], actor=None))
    assert with_sizes([holding("H01M-ja-0")])[0].mix == {"ja": 5, "zh": 4}


def test_translation_memories_are_documents_and_an_empty_corpus_is_named(lexicon):
    corpus = make_corpus(lexicon, "memories")
    with pytest.raises(UserError, match="memories has no documents"):
        cluster_now(corpus)
    for n, text in enumerate(["正極と負極", "正極と電解液", "軸受と鉄心", "軸受と磁石"]):
        add_pairs(corpus, [(text, "译文")], number=f"{n}.tmx", kind="memory")
    assert sorted(map(numbers, cluster_now(corpus, clusters=2).clusters.all())) == [
        ["0.tmx", "1.tmx"],
        ["2.tmx", "3.tmx"],
    ]
