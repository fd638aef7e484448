"""Whoever acts on something that has changed since they saw it is told, keeps what they typed, and can go on."""

from dataclasses import replace

import pytest

from lexicon.termbase.entries import curation
from lexicon.termbase.entries.reading import get_entry, latest_changeset, read_entries
from lexicon.termbase.subject_fields import change_field, create_field
from tests.termbase.building import add, contents, entry
from tests.termbase.pages import form_values, signed_in, submit, url


@pytest.fixture
def client(curator):
    return signed_in(curator)


@pytest.mark.parametrize(
    ("page", "typed", "result"),
    [
        ("merge", {}, [["基板", "衬底", "底板", "基片", "基材"]]),
        ("bulk_edit", {"action": "remove", "apply": ""}, []),
        ("split_entry", {"term-2": "move"}, [["基板", "衬底", "底板"], ["基板", "基材"], ["基板", "基片"]]),
        ("copy", {}, [["基板", "衬底", "底板", "基片"], ["基板", "基材"]]),
    ],
)
def test_an_entry_that_changed_is_shown_again_first(lexicon, client, curator, outsider, page, typed, result):
    outsider.memberships.update(user=curator)
    one, other = add(lexicon, entry("基板", "衬底", "基片"), entry("基板", "基材"))
    address = url(page, one.id) if page == "split_entry" else f"{url(page)}?entry={one.id}&entry={other.id}"
    opened = client.get(address)
    curation.edit_entry(lexicon, replace(one, terms=entry("基板", "衬底", "底板", "基片").terms), actor=None)

    refused = client.post(address, form_values(opened, reason="Typed at length", **typed))

    assert (refused.status_code, latest_changeset(lexicon)) == (200, 2)
    assert ("omeone" in refused.text, "底板" in refused.text) == (True, True)
    again = form_values(refused, **{"apply": ""} if "apply" in typed else {})
    assert again["reason"] == "Typed at length"
    assert (client.post(address, again).status_code, contents(lexicon)) == (302, result)


def test_choosing_another_entry_to_keep_merges_nothing_and_keeps_the_reason(lexicon, client):
    one, other = add(lexicon, entry("基板", "衬底"), entry("基板", "基材"))
    address = f"{url('merge')}?entry={one.id}&entry={other.id}"
    shown = submit(client, address, keep=other.id, reason="One concept")
    assert (latest_changeset(lexicon), form_values(shown)["reason"]) == (1, "One concept")
    client.post(address, form_values(shown))
    assert [kept.id for kept in read_entries(lexicon)] == [other.id]


@pytest.mark.parametrize(("first", "second"), [("decline", "approve"), ("approve", "decline"), ("approve", "approve")])
def test_the_second_to_answer_a_proposal_is_told(lexicon, client, reviewer, first, second):
    [proposed] = add(lexicon, entry("弁", "阀").with_state("proposed"))
    opened = client.get(url("approvals"))
    submit(signed_in(reviewer), url("approvals"), entry=proposed.id, **{first: ""})
    told = client.post(url("approvals"), form_values(opened, entry=proposed.id, **{second: ""}))
    assert ("changed by someone else" in told.text, latest_changeset(lexicon)) == (True, 2)


def test_a_refused_removal_keeps_its_reason(lexicon, client):
    [stored] = add(lexicon, entry("弁", "阀"))
    curation.edit_entry(lexicon, replace(stored, note="In use"), actor=None)
    told = client.post(url("retire_entry", stored.id), {"version": 1, "remove": "", "reason": "Obsolete"}, follow=True)
    assert "changed by someone else" in told.text and get_entry(lexicon, stored.id)
    assert form_values(told, "reason")["reason"] == "Obsolete"


def test_a_link_to_edit_an_entry_that_was_just_removed_says_so(lexicon, client):
    [stored] = add(lexicon, entry("弁", "阀"))
    curation.remove_entries(lexicon, [stored], actor=None)
    for page in "edit_entry", "split_entry":
        assert "This entry was removed" in client.get(url(page, stored.id), follow=True).text


def test_a_subject_field_that_was_changed_or_deleted_meanwhile(lexicon, client):
    field = create_field(lexicon, "Chips")
    address = url("field", field.pk)
    opened = client.get(address)
    change_field(field, "ICs", "H01L", actor=None)
    refused = client.post(address, form_values(opened, ipc_prefixes="H10"))
    assert "changed this field to ICs (H01L)" in refused.text and lexicon.subject_fields.get().name == "ICs"
    lexicon.subject_fields.all().delete()
    gone = client.post(address, form_values(refused))
    assert "deleted that subject field" in gone.text and form_values(gone)["ipc_prefixes"] == "H10"
