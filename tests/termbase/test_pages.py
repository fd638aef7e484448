from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lexicon.termbase.conflicts import listing
from lexicon.termbase.entries.bulk_edits import add_note
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import edit_entries, edit_entry
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entry, latest_changeset, read_entries
from lexicon.termbase.history.releases import create_release
from tests.termbase.building import add, contents, entry, pair
from tests.termbase.deciding import accept, decide_all, reject
from tests.termbase.pages import form_values, signed_in, url


@pytest.fixture
def client(curator):
    return signed_in(curator)


def test_one_user_saves_twice_and_a_stale_form_is_refused_and_keeps_what_was_typed(lexicon, client, curator):
    [stored] = add(lexicon, entry("基板", "基板"))
    address, other = url("edit_entry", stored.id), signed_in(curator)
    mine, theirs = client.get(address), other.get(address)
    for definition in "first", "second":
        assert client.post(address, form_values(mine, definition=definition)).status_code == 302
        assert get_entry(lexicon, stored.id).definition == definition

    refused = other.post(address, form_values(theirs, **{"note": "typed at length", "terms-1-text": "衬底"}))

    assert (refused.status_code, get_entry(lexicon, stored.id).note) == (409, "")
    assert "<ins>second</ins>" in refused.text
    assert other.post(address, form_values(refused)).status_code == 409
    other.post(address, form_values(refused, overwrite=3))
    assert get_entry(lexicon, stored.id) == entry("基板", "衬底", note="typed at length")


def test_saving_a_form_untouched_loses_nothing_that_it_does_not_show(lexicon, client):
    term = EntryTerm(
        "ja", "基\n板", note="a\r\nb", contexts=(Context("文", "JP1", origin=5),), state="proposed", extras={"x": 1}
    )
    [stored] = add(lexicon, Entry((term,), extras={"y": 2}))
    address = url("edit_entry", stored.id)
    assert client.post(address, form_values(client.get(address), **{"terms-0-text": "基板"})).status_code == 302
    assert latest_changeset(lexicon) == 1


def test_a_new_entry_takes_language_names_and_a_double_click_makes_one(lexicon, client):
    typed = {"terms-0-text": "締め付ける", "terms-1-language": "Klingonish", "terms-1-text": "紧固"}
    refused = client.post(url("new_entry"), form_values(client.get(url("new_entry")), **typed))
    assert "is not a language" in refused.text
    for _ in range(2):
        client.post(url("new_entry"), form_values(refused, **{"terms-1-language": "中国語"}))
    assert list(read_entries(lexicon)) == [entry("締め付ける", "紧固")]


def test_a_bulk_edit_on_a_filter_leaves_entries_that_came_after_its_preview(lexicon, client):
    add(lexicon, entry("酸化膜"), entry("基板"))
    address = url("bulk_edit") + "?all=on&q=膜"
    preview = client.post(address, form_values(client.get(address), action="remove"))
    assert "1 entry will change" in preview.text
    add(lexicon, entry("窒化膜"))
    client.post(address, form_values(preview, apply=""))
    assert contents(lexicon) == [["基板"], ["窒化膜"]]


def test_a_removed_entry_keeps_its_page_and_can_be_restored(lexicon, client):
    [stored] = add(lexicon, entry("基板", "基板"))
    assert "was removed" in client.post(url("retire_entry", stored.id), {"version": 1, "remove": ""}, follow=True).text
    past = client.get(url("site:entry", stored.id), {"as_of": "#1"})
    client.post(url("restore_entry", stored.id), form_values(past))
    assert get_entry(lexicon, stored.id) == stored


def test_nobody_approves_a_term_that_was_proposed_after_their_page_was_shown(lexicon, client, reviewer, viewer):
    lexicon.second_approval = True
    lexicon.save()
    [stored] = add(lexicon, entry("基板", "基板"))
    shown = form_values(client.get(url("approvals")), entry=stored.id)
    assert signed_in(viewer).post(url("approvals"), shown).status_code == 403
    accept(lexicon, pair("基板", "衬底"), actor=reviewer, relation="synonym")
    assert "in the meantime" in client.post(url("approvals"), shown, follow=True).text
    client.post(url("approvals"), form_values(client.get(url("approvals")), all="on"))
    assert contents(lexicon, approved_only=True) == [["基板", "基板", "衬底"]]


def test_a_reviewer_cannot_undo_a_curators_change(lexicon, reviewer):
    add(lexicon, entry("基板", "基板"))
    own = reject(lexicon, pair("膜", "薄"), actor=reviewer)
    statuses = [signed_in(reviewer).post(url("undo", n), {"reason": ""}).status_code for n in (1, own.number)]
    assert statuses == [403, 302]


def test_copying_offers_no_lexicon_that_the_user_does_not_curate(lexicon, client, outsider):
    [stored] = add(lexicon, entry("基板", "基板"))
    elsewhere = outsider.memberships.get().lexicon
    assert "Elsewhere" not in client.post(url("copy") + f"?entry={stored.id}", {"target": elsewhere.pk}).text
    assert contents(elsewhere) == []


def test_another_lexicons_entry_is_not_reached_through_this_ones_pages(client, outsider):
    theirs = add(outsider.memberships.get().lexicon, entry("秘密", "秘密"), entry("秘密", "机密"))
    for name in "site:entry", "edit_entry", "split_entry":
        assert client.get(url(name, theirs[0].id)).status_code == 404
    for name in "merge", "copy", "bulk_edit":
        assert "秘密" not in client.get(url(name), {"entry": [one.id for one in theirs]}, follow=True).text


def test_markup_stays_text_on_every_page(lexicon, client):
    markup = '"><blink>x</blink>'
    term = EntryTerm("ja", markup, "", markup, markup, (Context(markup, markup),), "proposed", {markup: markup})
    first, second = add(lexicon, *[Entry((term, EntryTerm("zh", markup)), markup, markup, markup)] * 2)
    edit_entry(lexicon, replace(first, note=markup * 2), actor=None, reason=markup)
    create_release(lexicon, markup, actor=None, note=markup, as_of=0)
    query = {"q": markup, "from": markup, "entry": [first.id, second.id]}
    pages = ["entries", "duplicates", "approvals", "fields", "history", "releases", "compare", "merge", "bulk_edit"]
    of_entry = [url(name, first.id) for name in ("site:entry", "edit_entry", "split_entry")]
    for address in [*map(url, pages), *of_entry, url("changeset", 2), url("undo", 1)]:
        text = client.get(address, query).text
        assert "blink" in text and "<blink>" not in text, address


@pytest.mark.parametrize("value", ["\x00", "9" * 30, "-1", "²", "#99", "x" * 3000])
def test_odd_values_in_an_address_or_a_form_give_no_server_error(lexicon, client, value):
    [stored] = add(lexicon, entry("基板", "基板"))
    names = "q language field usage state as_of page from to show kind since entry keep seen version reason restored"
    odd = dict.fromkeys(names.split(), value)
    plain = [
        "entries",
        "conflicts",
        "history",
        "releases",
        "compare",
        "merge",
        "bulk_edit",
        "approvals",
        "new_entry",
        "settle_verdicts",
    ]
    of_entry = [url(name, stored.id) for name in ("site:entry", "edit_entry", "split_entry", "restore_entry")]
    for address in [*map(url, plain), *of_entry, url("changeset", 1), url("edit_entry", 10**30)]:
        assert client.get(address, odd).status_code < 500
        assert client.post(address, odd).status_code < 500
    assert latest_changeset(lexicon) == 1


@pytest.mark.parametrize(
    "address",
    [
        "entries/",
        "entries/?q=語",
        "entries/?language=zh&as_of=first",
        "entries/{entry}/",
        "entries/edit/?all=on",
        "approvals/",
        "duplicates/",
        "conflicts/",
        "fields/",
        "history/",
        "history/{bulk}/",
        "history/{bulk}/undo/",
        "releases/",
        "releases/compare/?from=first",
    ],
)
def test_a_list_takes_as_many_queries_for_many_rows_as_for_few(lexicon, client, reviewer, monkeypatch, address):
    [first] = add(lexicon, entry("基板", "基板"))
    create_release(lexicon, "first", actor=None)

    def queries_after_adding(numbers):
        for n in numbers:
            twins = [entry(f"語{n}", f"词{n}", field=f"Field {n}")] * 2
            add(lexicon, *twins, entry(f"語{n}", "别", field=f"Field {n}").with_state("proposed"), actor=reviewer)
            edit_entries(lexicon, [first.id], add_note(f"({n})"), actor=reviewer)
            create_release(lexicon, str(n), actor=reviewer)
        bulk = decide_all(lexicon, [pair(f"層{n}", "层") for n in numbers], "accepted", actor=reviewer).changeset
        monkeypatch.setattr(listing, "_surveys", {})  # Each visit is a first one.
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/l/acme/" + address.format(entry=first.id, bulk=bulk.number)).status_code == 200
        return len(queries)

    assert queries_after_adding([0]) == queries_after_adding([1, 2, 3]) < 30


def test_the_source_language_keeps_the_first_column_when_another_is_commoner(lexicon, client, viewer):
    add(lexicon, Entry((EntryTerm("ja", "軸"), EntryTerm("zh", "轴"))))
    add(lexicon, Entry((EntryTerm("en", "hole"), EntryTerm("zh", "孔"))))
    client.force_login(viewer)
    assert client.get(url("entries")).context["columns"] == ["ja", "zh", "en"]
