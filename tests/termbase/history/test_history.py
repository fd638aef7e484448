from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.core.management import call_command

from lexicon.errors import UserError
from lexicon.termbase.entries.curation import edit_entry, remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entry, languages_of
from lexicon.termbase.history.comparison import changes_in, compare, load_changes, timeline
from lexicon.termbase.history.differences import Difference, differences
from lexicon.termbase.history.releases import create_release, release_named, resolve_moment
from lexicon.termbase.history.undo import undo
from tests.termbase.building import add, entry, last_change


def told(found):
    return [(one.label, one.before, one.after) for one in found]


def test_differences_are_told_field_by_field():
    before = entry("ｾﾝｻ", "传感器", "感应器", "探头", definition="Old")
    after = entry("センサ", "传感器", ("感应器", "forbidden"), field="Optics")
    assert told(differences(before, after)) == [
        ("Term", "ｾﾝｻ", "センサ"),
        ("Usage", "admitted", "forbidden"),
        ("Term", "探头", ""),
        ("Subject field", "", "Optics"),
        ("Definition", "Old", ""),
    ]


def test_one_changed_word_stands_out_in_a_definition():
    pieces = Difference("Definition", "A thin slice of silicon.", "A thin slice of sapphire.").pieces
    assert pieces == [("same", "A thin slice of "), ("removed", "silicon"), ("added", "sapphire"), ("same", ".")]


def test_the_timeline_says_who_why_and_what_on_every_page(lexicon, curator):
    [first] = add(lexicon, entry("基板", "基板"))
    edited = edit_entry(lexicon, replace(first, note="boards"), actor=curator, reason="Asked by the client")
    remove_entries(lexicon, [get_entry(lexicon, first.id)], actor=None)
    curator.delete()
    assert [change.action for change in timeline(lexicon, first.id)] == ["removed", "changed", "added"]
    [middle] = timeline(lexicon, first.id, offset=1, limit=1)
    assert (middle.changeset.actor_name, middle.changeset.reason) == ("curator", "Asked by the client")
    assert told(middle.differences) == told(changes_in(edited)[0].differences) == [("Note", "", "boards")]


def test_two_moments_are_compared_either_way_round_without_what_was_changed_back(lexicon):
    changed, removed, restored = add(lexicon, entry("基板", "基板"), entry("膜", "膜"), entry("層", "层"))
    edit_entry(lexicon, replace(changed, note="new"), actor=None)
    remove_entries(lexicon, [removed], actor=None)
    undo(lexicon, edit_entry(lexicon, replace(restored, note="slip"), actor=None), actor=None)
    [added] = add(lexicon, entry("電極", "电极"))

    def ids(comparison):
        kinds = comparison.added, comparison.removed, comparison.changed
        return [[change.entry.id for change in load_changes(lexicon, pairs)] for pairs in kinds]

    assert ids(compare(lexicon, 1)) == [[added.id], [removed.id], [changed.id]]
    assert ids(compare(lexicon, 6, 1)) == [[removed.id], [added.id], [changed.id]]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("", None),
        ("v1", 1),
        ("#2", 2),
        ("2026-02-28", 0),
        ("2026-03-01", 1),
        ("2026/3/1", 1),
        ("２０２６年３月２日", 2),
        ("20260302", 2),
        ("2026-03-02 11:59", 1),
        ("2026-03-02T21:00+09:00", 2),
    ],
)
def test_a_moment_is_a_release_a_change_or_a_time(lexicon, settings, text, number):
    settings.TIME_ZONE = "UTC"
    for day in 1, 2:
        add(lexicon, entry(f"語{day}"))
        lexicon.changesets.filter(number=day).update(published_at=datetime(2026, 3, day, 12, tzinfo=UTC))
    create_release(lexicon, "v1", actor=None, as_of=1)
    assert resolve_moment(lexicon, text) == number


@pytest.mark.parametrize("text", ["v9", "#7", "03/04/2026", "2026-02-30", "0001-01-01T00:00+14:00", "a\x00"])
def test_an_unknown_moment_is_the_users_mistake(lexicon, text):
    with pytest.raises(UserError):
        resolve_moment(lexicon, text)


def test_the_release_command_names_the_present_once(lexicon, capsys):
    add(lexicon, entry("基板", "基板"), entry("膜", "膜").with_state("proposed"))
    call_command("release", "2026-Q1", "--lexicon", "acme")
    assert capsys.readouterr().out == "Release 2026-Q1 of Acme holds 1 approved entry, as of change 1.\n"
    add(lexicon, entry("層", "层"))
    with pytest.raises(UserError, match="already"):
        call_command("release", "2026-Q1", "--lexicon", "acme")
    assert release_named(lexicon, "2026-Q1").number == 1


def test_a_lexicons_languages_are_those_of_its_terms_at_the_time(lexicon):
    assert languages_of(lexicon) == []
    _, german = add(lexicon, entry("電極", "电极"), Entry((EntryTerm("de", "Elektrode", "preferred"),)))
    before = last_change(lexicon).number
    remove_entries(lexicon, [german], actor=None)
    assert (languages_of(lexicon), languages_of(lexicon, before)) == (["ja", "zh"], ["de", "ja", "zh"])
