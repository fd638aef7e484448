from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from lexicon.batching import BATCH_SIZE
from lexicon.errors import UserError
from lexicon.jobs.workers.sweeping import tidy
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import edit_entry, write_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entry, latest_changeset, read_entries
from lexicon.termbase.history.changesets import ChangesetWriter, Stale
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.models import Changeset, Concept, Revision, Term
from lexicon.termbase.search import search
from tests.termbase.building import add, contents, entry


def test_an_entry_comes_back_as_it_was_written(lexicon):
    term = EntryTerm("ja", "10⁻³ ｾﾝｻ𠮷", "deprecated", "a\x0bb", "noun", (Context("文。", "JP1"),), extras={"a": [1]})
    written = Entry((term, EntryTerm("zh-TW", "軟體")), "Optics", "Line\nbreak", "note", {"tbx": {"x": "y"}})
    assert add(lexicon, written) == [written]
    assert [field.name for field in lexicon.subject_fields.all()] == ["Optics"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (Entry(), "at least one term"),
        (entry(" ", "基板"), "cannot be empty"),
        (entry("基板", "衬底", "衬底"), "twice"),
        (entry("基" * 501), "at most 500"),
        (entry("基\x00板"), r"U\+0000"),
        (entry("基板", ("衬底", "liked")), "not a usage"),
        (Entry((EntryTerm("日 本", "基板"),)), "not a language code"),
        (entry("基板", extras={"a": "\x00"}), "not text"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause_and_leaves_nothing(lexicon, bad, cause):
    with pytest.raises(UserError, match=cause):
        write_entries(lexicon, [entry("電極", "电极"), bad], actor=None)
    assert not Changeset.objects.exists()


def test_a_draft_is_not_seen_and_does_not_slip_into_a_release_made_meanwhile(lexicon):
    [old] = add(lexicon, entry("基板", "基板"))
    with ChangesetWriter(lexicon, "import", actor=None) as writer:
        writer.save([entry("電極", "电极"), replace(entry("基板", "衬底"), id=old.id, version=old.version)])
        assert contents(lexicon) == [["基板", "基板"]]
        assert search(lexicon, "電極").entries == []
        add(lexicon, entry("膜", "膜"))
        release = create_release(lexicon, "meanwhile", actor=None)
        assert writer.publish().number == 3
    assert contents(lexicon, as_of=release.number) == [["基板", "基板"], ["膜", "膜"]]
    assert contents(lexicon) == [["基板", "衬底"], ["電極", "电极"], ["膜", "膜"]]


def test_a_write_that_fails_in_a_late_chunk_leaves_no_row(lexicon):
    [old] = add(lexicon, entry("基板", "基板"))
    entries = [replace(old, note="new"), *(entry(f"語{n}") for n in range(BATCH_SIZE)), Entry()]
    with pytest.raises(UserError):
        write_entries(lexicon, entries, actor=None)
    assert (Concept.objects.count(), Revision.history.count(), Term.history.filter(replaced_by=None).count()) == (
        1,
        1,
        2,
    )


def test_an_edit_during_a_long_write_wins_and_the_long_write_is_refused(lexicon):
    [old] = add(lexicon, entry("基板", "基板"))
    with ChangesetWriter(lexicon, "import", actor=None) as writer:
        writer.save([replace(old, note="long"), entry("電極", "电极")])
        edit_entry(lexicon, replace(old, note="quick"), actor=None)
        with pytest.raises(Stale):
            writer.publish()
    assert [one.note for one in read_entries(lexicon)] == ["quick"]
    assert Term.objects.count() == 2


def test_the_sweeper_removes_a_dead_writers_draft_but_not_a_live_one(lexicon):
    [old] = add(lexicon, entry("基板", "基板"))
    dead = ChangesetWriter(lexicon, "import", actor=None).__enter__()
    dead.save([replace(old, note="lost"), entry("電極", "电极")])
    Changeset.objects.filter(number=None).update(touched_at=timezone.now() - timedelta(hours=2))
    with ChangesetWriter(lexicon, "import", actor=None) as live:
        live.save([entry("膜", "膜")])
        tidy.function()
        live.publish()
    assert contents(lexicon) == [["基板", "基板"], ["膜", "膜"]]
    assert Term.history.filter(replaced_by=None).count() == Term.history.count() == 4
    with pytest.raises(Stale, match="given up"):
        dead.publish()


def test_writing_what_is_there_already_makes_no_changeset(lexicon):
    [old] = add(lexicon, entry("基板", "基板"))
    assert edit_entry(lexicon, old, actor=None) is None
    assert latest_changeset(lexicon) == Changeset.objects.count() == 1


def test_an_entry_of_another_lexicon_can_be_neither_read_nor_written(lexicon, outsider):
    elsewhere = outsider.memberships.get().lexicon
    [theirs] = add(elsewhere, entry("秘密", "秘密"))
    assert get_entry(lexicon, theirs.id) is None
    with pytest.raises(UserError, match="no entry"):
        edit_entry(lexicon, replace(theirs, note="mine"), actor=None)
    assert latest_changeset(lexicon) == 0


def test_reading_a_long_lexicon_is_not_disturbed_by_changes(lexicon):
    *_, last = add(lexicon, *(entry(f"語{n}") for n in range(BATCH_SIZE + 1)))
    reader = read_entries(lexicon)
    next(reader)
    edit_entry(lexicon, replace(last, note="later"), actor=None)
    assert list(reader)[-1] == last
