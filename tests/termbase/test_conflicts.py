import random
from contextlib import suppress
from dataclasses import replace

from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal

from extraction import languages
from lexicon.errors import UserError
from lexicon.termbase.conflicts import listing
from lexicon.termbase.conflicts.listing import find_conflicts, find_duplicates
from lexicon.termbase.conflicts.verdicts import colliding_verdicts, keep_verdict
from lexicon.termbase.entries.curation import edit_entry, remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import entries_with_term, read_entries
from lexicon.termbase.history.undo import undo
from lexicon.termbase.models import Decision, Term
from tests.termbase.building import add, entry, pair
from tests.termbase.deciding import accept, reject


def test_duplicates_share_a_pair_of_terms_within_a_field(lexicon):
    stored = add(
        lexicon,
        entry("センサ", "传感器"),
        Entry((EntryTerm("ja-JP", "センサー"), EntryTerm("zh", "传感器"), EntryTerm("zh", "感应器")), field="Optics"),
        entry("治具", "夹具"),
        entry("治具"),
        entry("基板", "基板", field="Boards"),
        entry("基板", "基板", field="Displays"),
        entry("膜", "膜"),
        entry("膜", "薄膜"),
    )
    ids = [one.id for one in stored]
    assert find_duplicates(lexicon) == [tuple(ids[:2]), tuple(ids[2:4])]


def test_conflicts_are_listed_by_kind_and_a_field_or_definitions_settle_two_translations(lexicon):
    stored = add(
        lexicon,
        entry("酸化", "氧化", ("酸化", "forbidden")),
        entry("酸化", "酸化"),
        entry("電極", "电极"),
        entry("膜", "膜"),
        entry("膜", "薄膜"),
        entry("層", "层", ("层次", "preferred")),
        entry("基板", "基板", field="Boards"),
        entry("基板", "衬底", field="Chips"),
        entry("素子", "元件", definition="A part"),
        entry("素子", "器件", definition="A device"),
    )
    reject(lexicon, pair("電極", "电极"), actor=None)
    reject(lexicon, pair("基板", "衬底"), actor=None, field="Boards")
    places = {one.id: place for place, one in enumerate(stored)}
    assert [(one.kind, [places[pk] for pk in one.concepts]) for one in find_conflicts(lexicon)] == [
        ("usage", [0, 1]),
        ("rejected", [2]),
        ("ambiguous", [3, 4]),
        ("preferred", [5]),
    ]


def test_following_the_changes_finds_the_same_as_reading_everything(lexicon, monkeypatch):
    chance = random.Random(3)

    def some_entry():
        texts = chance.sample("甲乙丙", chance.randint(0, 2))
        chinese = [(text, chance.choice(["preferred", "forbidden"])) for text in texts]
        return entry(chance.choice("膜層板"), *chinese, field=chance.choice(["", "Chips"]))

    def change():
        old = chance.choice(list(read_entries(lexicon)) or [None])
        match chance.randrange(5) if old else 0:
            case 0:
                add(lexicon, some_entry())
            case 1:
                edit_entry(lexicon, replace(some_entry(), id=old.id, version=old.version), actor=None)
            case 2:
                reject(lexicon, pair(chance.choice("膜層板"), chance.choice("甲乙丙")), actor=None)
            case 3:
                remove_entries(lexicon, [old], actor=None)
            case 4:
                undo(lexicon, chance.choice(list(lexicon.changesets.order_by("number"))[-8:]), actor=None)

    add(lexicon, *(some_entry() for _ in range(14)))
    find_duplicates(lexicon)
    seen = set()
    for _ in range(50):
        with suppress(UserError):
            change()
        with monkeypatch.context() as patch:
            patch.delattr(listing, "_suspects")
            followed = find_duplicates(lexicon), find_conflicts(lexicon)
        with monkeypatch.context() as patch:
            patch.setattr(listing, "_surveys", {})
            assert followed == (find_duplicates(lexicon), find_conflicts(lexicon))
        seen |= {one.kind for one in followed[1]}
    assert seen == {"usage", "rejected", "ambiguous", "preferred"}


def test_new_rules_for_keys_bring_colliding_verdicts_to_a_curator(lexicon, monkeypatch, capsys):
    accept(lexicon, pair("ふた", "盖"), actor=None)
    reject(lexicon, pair("蓋", "盖"), actor=None)
    assert colliding_verdicts(lexicon) == []
    monkeypatch.setattr(languages, "KEY_VERSION", languages.KEY_VERSION + 1)
    monkeypatch.setattr(languages, "identity_key", lambda text, language: text.replace("ふた", "蓋"))
    call_command("recompute_keys")
    assert "verdicts collide in Acme: 1" in capsys.readouterr().out
    assert len(entries_with_term(lexicon, "蓋", "ja")) == 1
    assert set(Term.history.values_list("key_version", flat=True)) == {languages.KEY_VERSION}
    [[accepted, _]] = colliding_verdicts(lexicon)
    keep_verdict(lexicon, accepted, actor=None)
    assert list(Decision.objects.all()) == [accepted]


def test_a_migration_recomputes_keys_of_an_older_version(lexicon):
    add(lexicon, entry("センサー", "传感器"))
    Term.history.update(key="old", search_key="old", key_version=0)
    emit_post_migrate_signal(0, False, "default", plan=[("any migration", False)])
    assert len(entries_with_term(lexicon, "ｾﾝｻ", "ja")) == 1
