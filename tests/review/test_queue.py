from dataclasses import replace

import pytest

from lexicon.access.members import change_role, remove_member
from lexicon.access.models import Role
from lexicon.mining.models import Candidate, Change, Run
from lexicon.review.assignments import assign
from lexicon.review.queue.filters import QueueFilter
from lexicon.review.queue.order import count_waiting, next_candidate
from lexicon.review.queue.settled import settle_run
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from lexicon.topics import models as topics
from tests.corpora.building import make_corpus
from tests.review.building import candidate, found, publish_run, queued
from tests.termbase import deciding
from tests.termbase.building import add, entry, pair


def test_the_queue_leaves_out_what_is_decided_or_already_in_an_entry(lexicon, corpus, reviewer):
    publish_run(corpus, ("電極", "电极"), ("基板", "衬底"), ("センサー", "传感器"), ("軸受", "轴承"), ("基板", "基板"))
    deciding.reject(lexicon, pair("電極", "电极"), actor=reviewer)
    add(lexicon, entry("ｾﾝｻ", "传感器"), entry("基板", "基板"))
    assert queued(lexicon, reviewer) == ["衬底", "轴承"]


def test_a_region_matches_its_bare_language_but_traditional_chinese_is_another(lexicon, corpus, reviewer):
    publish_run(corpus, ("基板", "基板"), ("端子", "端子"))
    add(lexicon, Entry((EntryTerm("ja-JP", "基板"), EntryTerm("zh-CN", "基板"))))
    add(lexicon, Entry((EntryTerm("ja", "端子"), EntryTerm("zh-TW", "端子"))))
    assert queued(lexicon, reviewer) == ["端子"]


def test_a_verdict_in_one_language_pair_leaves_another_waiting(lexicon, corpus, reviewer):
    publish_run(corpus, ("基板", "基板"))
    taiwanese = make_corpus(lexicon, "taiwan", target="zh-TW")
    publish_run(taiwanese, ("基板", "基板"))
    deciding.reject(lexicon, pair("基板", "基板"), actor=reviewer)
    assert next_candidate(QueueFilter({}, lexicon, reviewer)).corpus == taiwanese


def test_a_rejected_pair_does_not_return_with_a_new_run(lexicon, corpus, reviewer):
    publish_run(corpus, ("電極", "电极"))
    deciding.reject(lexicon, pair("電極", "电极"), actor=reviewer)
    publish_run(corpus, found("電極", "电极", frequency=50))
    assert queued(lexicon, reviewer) == []


def test_an_unpublished_run_and_another_lexicon_are_not_in_the_queue(lexicon, corpus, reviewer, outsider):
    Run.objects.filter(pk=publish_run(corpus, ("電極", "电极")).pk).update(published_at=None)
    publish_run(make_corpus(outsider.memberships.get().lexicon), ("軸受", "轴承"))
    assert queued(lexicon, reviewer) == []


def test_a_rejection_for_one_field_leaves_the_pair_to_those_who_work_in_another(lexicon, corpus, reviewer):
    publish_run(corpus, ("基板", "基板"), ipc=" H01L21/02 H05K1/02")
    create_field(lexicon, "Chips", "H01L")
    create_field(lexicon, "Boards", "H05K")
    deciding.reject(lexicon, pair("基板", "基板"), actor=reviewer, field="Chips")
    assert [queued(lexicon, reviewer, field=name) for name in ("", "Chips", "Boards")] == [[], [], ["基板"]]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"min_score": "0.8"}, ["电极", "轴承"]),
        ({"max_score": "0.5"}, ["衬底"]),
        ({"min_frequency": "4", "max_frequency": "10"}, ["衬底"]),
        ({"status": "candidate"}, ["衬底"]),
        ({"ipc": "f16c 19"}, ["轴承"]),
        ({"ipc": "H01, G06"}, ["电极", "衬底"]),
        ({"q": "电"}, ["电极"]),
        ({"disagrees": "on"}, ["衬底"]),
        ({"ipc": "bearings"}, []),
        ({"min_score": "high"}, []),
        ({"corpus": "999"}, []),
    ],
)
def test_each_filter_narrows_the_queue_and_a_bad_one_matches_nothing(lexicon, corpus, reviewer, filters, expected):
    publish_run(corpus, found("電極", "电极", 20), found("基板", "衬底", 5, score=0.4), ipc=" H01L21/02")
    publish_run(corpus, found("軸受", "轴承", 1, usefulness=0.1), ipc=" F16C19/06")
    add(lexicon, entry("基板", "基板"), entry("電極"))
    assert queued(lexicon, reviewer, **filters) == expected


def test_the_queue_filters_by_corpus_run_and_cluster(lexicon, corpus, reviewer):
    publish_run(corpus, ("電極", "电极"), ("基板", "衬底"))
    run = publish_run(corpus, ("電極", "电极"), ("基板", "衬底"), ("軸受", "轴承"))
    run.changes.create(kind=Change.Kind.VALIDATED, source_key=candidate("衬底").source_key)
    other = make_corpus(lexicon, "other")
    publish_run(other, ("端子", "端子"))
    publish_run(other, ("歯車", "齿轮"), number="JP1")
    field = create_field(lexicon, "Gears")
    cluster = topics.Run.objects.create(corpus=other, current=True).clusters.create(number=1, field=field)
    cluster.memberships.create(document=other.documents.get(number="JP1"), language="ja")
    assert queued(lexicon, reviewer, corpus=other.pk) == ["端子", "齿轮"]
    assert queued(lexicon, reviewer, run=run.pk) == ["衬底", "轴承"]
    assert queued(lexicon, reviewer, cluster=cluster.pk) == ["齿轮"]
    assert QueueFilter({"cluster": cluster.pk}, lexicon, reviewer).subject_field == "Gears"


def test_an_assigned_term_is_in_its_reviewers_queue_alone_even_after_a_new_run(lexicon, corpus, reviewer, curator):
    publish_run(corpus, ("基板", "衬底"), ("電極", "电极"))
    assign(lexicon, [candidate("衬底")], reviewer.memberships.get())
    publish_run(corpus, ("基板", "衬底"), ("電極", "电极"), ("基板", "基板"))
    assert queued(lexicon, curator) == queued(lexicon, reviewer, assigned="nobody") == ["电极"]
    assert queued(lexicon, reviewer, assigned="me") == ["衬底", "基板"]
    assert queued(lexicon, reviewer) == queued(lexicon, curator, assigned="anyone") == ["衬底", "电极", "基板"]


@pytest.mark.parametrize("leave", [remove_member, lambda member: change_role(member, Role.VIEWER)])
def test_the_terms_of_someone_who_stops_reviewing_are_everyones_again(lexicon, corpus, reviewer, curator, leave):
    publish_run(corpus, ("基板", "衬底"))
    assign(lexicon, [candidate("衬底")], reviewer.memberships.get())
    leave(reviewer.memberships.get())
    assert queued(lexicon, curator) == ["衬底"]


def test_the_queue_gets_past_a_long_decided_stretch_and_marks_it(lexicon, corpus, reviewer):
    pairs = [(f"部材{number}", f"部件{number}") for number in range(150)]
    publish_run(corpus, *pairs)
    bulk = deciding.decide_all(lexicon, [pair(*one) for one in pairs[:140]], "rejected", actor=reviewer)
    assert [count_waiting(QueueFilter({}, lexicon, reviewer), most) for most in (4, 11)] == [4, 10]
    assert next_candidate(QueueFilter({}, lexicon, reviewer)).target == "部件140"
    assert Candidate.objects.filter(settled=True).count() == 140
    undo(lexicon, bulk.changeset, actor=reviewer)
    assert next_candidate(QueueFilter({}, lexicon, reviewer)).target == "部件0"


def test_a_settled_pair_comes_back_when_it_is_reopened_or_leaves_its_entry(lexicon, corpus, reviewer):
    deciding.reject(lexicon, pair("電極", "电极"), actor=reviewer)
    edited, removed, _ = add(lexicon, entry("基板", "衬底", "基板"), entry("軸受", "轴承"), entry("端子", "端子"))
    pairs = ("電極", "电极"), ("基板", "衬底"), ("基板", "基板"), ("軸受", "轴承"), ("端子", "端子")
    settle_run(publish_run(corpus, *pairs))
    assert not Candidate.objects.filter(settled=False)
    deciding.reopen(lexicon, Decision.objects.get(), actor=reviewer)
    curation.edit_entry(lexicon, replace(edited, terms=edited.terms[:2]), actor=None)
    curation.remove_entries(lexicon, [removed], actor=None)
    assert queued(lexicon, reviewer) == ["电极", "基板", "轴承"]
