"""Text that is stored in an unusual shape, or that only hashes can still tell."""

from dataclasses import asdict
from types import SimpleNamespace

import pytest
from django.contrib.sessions.backends.db import SessionStore

from lexicon.corpora import fingerprints
from lexicon.corpora.ingestion import pieces
from lexicon.errors import UserError
from lexicon.jobs.models import Job
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.messages import listed, message
from lexicon.operations.purge.preview import Preview
from lexicon.operations.purge.targets import Target
from lexicon.operations.withdrawal import start_withdrawal
from lexicon.termbase.entries.contexts import Context, stored_contexts
from lexicon.termbase.entries.entry import Amendment
from lexicon.termbase.models import Revision
from lexicon.translation.check.dismissals import dismiss
from lexicon.translation.models import Dismissal
from tests.corpora.building import add_pairs
from tests.corpora.ingesting import finish, purge
from tests.corpora.test_pieces import STORING, run_until, start
from tests.operations.purge.searching import citing, places
from tests.termbase.building import add

DRAFT = "秘密の基板を新規な溶剤で洗浄してから、窒素雰囲気の中で一時間にわたって加熱する。"


def dismissal(lexicon, segment, source, found):
    pair = SimpleNamespace(source=segment, target=found)
    finding = SimpleNamespace(kind="missing", pair=pair, source=source, found=found)
    return dismiss(lexicon, finding, actor=None).pk


def test_dismissals_amendments_and_unsaved_forms_lose_a_withdrawn_documents_text(lexicon, corpus):
    draft = add_pairs(corpus, [(DRAFT, "译文")], number="JP1")
    add_pairs(corpus, [("公知の基板。", "衬底")], number="JP2")
    finish(start_withdrawal(corpus, [draft], actor=None))
    secret, known = dismissal(lexicon, DRAFT, "新規な溶剤", "溶剂"), dismissal(lexicon, DRAFT, "基板", "衬底")
    unrelated = dismissal(lexicon, "歯車を回転軸に取り付けて固定する。", "歯車", "齿轮")
    add(lexicon, citing())
    proposed = Amendment("contexts", stored_contexts([Context("秘密", origin=draft.pk)]), "ja", "ゲート電極")
    Revision.history.update(amendments=[asdict(proposed), asdict(Amendment("definition", DRAFT))])
    sessions = [SessionStore() for _ in range(3)]
    for session, reason in zip(sessions, (DRAFT, DRAFT * 9, "Unused"), strict=True):  # The long one is compressed.
        session["unsaved_reason"] = reason
        session.save()
    assert f"Dismissed finding {secret}" in [str(one) for one, _ in Preview.of(Target.named(lexicon, ["JP1"])).erased]

    purge(lexicon, "JP1")

    assert {one.pk: bool(one.passages) for one in Dismissal.objects.all()} == {known: False, unrelated: True}
    assert [session.exists(session.session_key) for session in sessions] == [False, False, True]
    assert places("秘密") == set()


def test_a_quotation_inside_a_stored_message_goes(lexicon, corpus):
    add_pairs(corpus, [(DRAFT, "译文")], number="JP1")
    text = message("Purge of %(number)s", number=listed(["a", DRAFT]))
    job = Job.objects.create(lexicon=lexicon, title=text, report={"notes": [text]}, state="done")
    purge(lexicon, "JP1")
    job.refresh_from_db()
    assert job.title == job.report["notes"][0] == message("Purge of %(number)s", number=listed(["a", "[purged]。"]))


def test_a_memory_whose_reading_was_stopped_is_known_by_the_pieces_that_wait(lexicon, corpus, monkeypatch):
    monkeypatch.setattr(pieces, "_CHARACTERS_PER_PIECE", 1)
    job = run_until(start(corpus, [(DRAFT, "译文"), ("軸を回す。", "转动轴。")]), STORING, done=1)
    cancel_job(job)
    add(lexicon, citing(note=DRAFT))
    assert places("秘密") == {"Piece", "Revision", "storage"}
    purge(lexicon, "a.tsv")
    retry_job(job)
    finish(job)
    assert places("秘密") == set()


def test_a_memory_too_large_for_excerpts_is_not_reached_until_its_parts_go_with_it(lexicon, corpus, monkeypatch):
    memory = add_pairs(corpus, [(DRAFT, "译文")], number="large.tmx", kind="memory")
    add(lexicon, citing(note=DRAFT[:30]))
    with monkeypatch.context() as patch:
        patch.setattr(fingerprints, "_MOST_STRETCHES", 0)
        finish(start_withdrawal(corpus, [memory], actor=None))
    with pytest.raises(UserError, match=r"Not purged.*excerpts of large\.tmx"):
        purge(lexicon, "large.tmx")
    add_pairs(corpus, [(DRAFT, "译文")], number="part.tmx", kind="memory")
    assert purge(lexicon, "large.tmx", "part.tmx").finished
    assert places("秘密") == set()
