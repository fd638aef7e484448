from dataclasses import replace

import pytest

from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entry
from tests.corpora.building import make_corpus, mined
from tests.termbase.building import add, contents, entry

SUBSTRATE = {"terms": [{"language": "ja", "text": "基板"}, {"language": "zh-CN", "text": "衬底", "usage": "preferred"}]}


def headwords(answer):
    return [one["terms"][0]["text"] for one in answer["results"]]


def test_search_puts_the_exact_hit_first_and_pages_on(api, lexicon, viewer):
    add(lexicon, entry("プリント基板", "印刷电路板"), entry("基板", "衬底"), entry("電極", "电极"))
    call = api(viewer)
    first = call("GET", "entries/", {"q": "基板", "limit": 1}).json()
    second = call("GET", first["next"]).json()
    assert (first["count"], headwords(first), headwords(second), second["next"]) == (
        2,
        ["基板"],
        ["プリント基板"],
        None,
    )


def test_an_entry_is_added_edited_and_removed_with_its_history(api, curator):
    call = api(curator)
    created = call("POST", "entries/", SUBSTRATE | {"reason": "From the client"}, 201)
    address, written = created["Location"], created.json()
    edited = call("PUT", address, written | {"definition": "板"}, 200).json()
    assert call("PUT", address, written | {"note": "late"}, 409).json()["code"] == "stale"
    call("DELETE", f"{address}?version={written['version']}", status=409)
    call("DELETE", f"{address}?version={edited['version']}", status=200)
    call("GET", address, status=404)
    assert call("GET", address, {"as_of": written["version"]}).json() == written
    removal, edit, creation = call("GET", f"{address}history/").json()["results"]
    assert (removal["action"], removal["after"]) == ("removed", None)
    assert edit["differences"] == [{"what": "Definition", "term": None, "before": "", "after": "板"}]
    assert (creation["changeset"]["actor"], creation["changeset"]["reason"]) == ("curator", "From the client")


def test_a_fault_in_a_body_is_named_by_its_place(api, curator):
    answer = api(curator)("POST", "entries/", {"terms": [SUBSTRATE["terms"][0], {"language": "zh"}]}, 400)
    assert answer.json() == {"code": "invalid", "detail": "terms.1.text: This field is required."}


def test_an_edit_keeps_what_the_api_does_not_show(api, lexicon, curator):
    secret = mined("未公開の文。", "JP1", make_corpus(lexicon, "secret", unpublished=True))
    public = mined("公開の文。", "JP2", make_corpus(lexicon))
    (stored,) = add(
        lexicon, Entry((EntryTerm("ja", "基板", contexts=(secret, public), extras={"a": 1}),), extras={"b": 2})
    )
    call = api(curator)
    for route in ("entries/", f"entries/{stored.id}/history/", "changes/?since=0"):
        text = call("GET", route).content.decode()
        assert "公開の文" in text and "未公開" not in text
    read = call("GET", f"entries/{stored.id}/").json()
    assert "未公開" not in call("PUT", f"entries/{stored.id}/", read | {"note": "n"}, 200).content.decode()
    assert get_entry(lexicon, stored.id) == replace(stored, note="n")


def test_a_second_approval_cannot_be_skipped(api, lexicon, curator, reviewer):
    lexicon.second_approval = True
    lexicon.save()
    written = api(curator)("POST", "entries/", SUBSTRATE, 201).json()
    route, body = f"entries/{written['id']}/approval/", {"version": written["version"], "approve": True}
    assert written["state"] == "proposed"
    api(curator)("POST", route, body, 400)
    api(reviewer)("POST", route, body, 200)
    assert get_entry(lexicon, written["id"]).state == "approved"


def test_changes_since_a_point_stay_the_same_across_pages(api, lexicon, curator):
    call = api(curator)
    (old,) = add(lexicon, entry("膜", "膜"))
    assert call("POST", "releases/", {"name": "v1"}, 201).json()["changeset"] == 1
    add(lexicon, entry("基板", "衬底"))
    call("DELETE", f"entries/{old.id}/?version=1", status=200)
    first = call("GET", "changes/", {"since": "v1", "limit": 1}).json()
    add(lexicon, entry("電極", "电极"))
    second = call("GET", first["next"]).json()
    assert [one["action"] for one in first["results"] + second["results"]] == ["added", "removed"]
    (news,) = call("GET", "changes/", {"since": second["until"]}).json()["results"]
    assert news["after"]["terms"][0]["text"] == "電極"
    assert headwords(call("GET", "entries/", {"as_of": "v1"}).json()) == ["膜"]
    assert [one["name"] for one in call("GET", "releases/").json()["results"]] == ["v1"]


def test_a_reviewer_cannot_undo_a_curators_change(api, lexicon, curator, reviewer):
    add(lexicon, entry("膜", "膜"), actor=curator)
    api(reviewer)("POST", "changesets/1/undo/", {}, 403)
    assert api(curator)("POST", "changesets/1/undo/", {}, 200).json()["restored"] == 1
    assert contents(lexicon) == []
    assert [one["kind"] for one in api(reviewer)("GET", "changesets/").json()["results"]] == ["undo", "import"]


@pytest.mark.parametrize("route", ["entries/", "changes/?since=0", "changesets/"])
def test_a_list_takes_few_queries_however_long(api, lexicon, viewer, django_assert_max_num_queries, route):
    for number in range(20):
        add(lexicon, entry(f"膜{number}", "膜"))
    call = api(viewer)
    with django_assert_max_num_queries(18):
        assert len(call("GET", route).json()["results"]) == 20


def test_a_change_to_an_approved_entry_waits_as_amendments(api, lexicon, curator, reviewer):
    call = api(curator)
    made = call("POST", "entries/", {"terms": [{"language": "ja", "text": "弁"}]}, 201).json()
    lexicon.second_approval = True
    lexicon.save()
    route, term = f"entries/{made['id']}/", made["terms"][0] | {"contexts": [{"text": "弁を開く。", "document": "JP1"}]}
    edited = call("PUT", route, made | {"note": "Asked", "terms": [term]}, 200).json()
    assert (edited["note"], edited["terms"]) == ("", made["terms"])
    assert [(a["what"], a["value"]) for a in edited["amendments"]] == [
        ("note", "Asked"),
        ("contexts", "弁を開く。 [JP1]"),
    ]
    assert call("DELETE", f"{route}?version=2", status=200).json()["waiting"] == 1
    call("DELETE", f"{route}?version=3", status=409)
    api(reviewer)("POST", f"{route}approval/", {"version": 3, "approve": True}, 200)
    call("GET", route, status=404)
