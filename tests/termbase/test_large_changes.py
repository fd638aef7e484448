"""What is too large for a request is written by a job, once, as one changeset."""

from dataclasses import replace

import pytest
from django.db import OperationalError

from lexicon.access.models import Member, Role
from lexicon.errors import UserError
from lexicon.jobs import steps
from lexicon.jobs.models import Job
from lexicon.jobs.terminal import run_to_end
from lexicon.termbase import large_changes
from lexicon.termbase.entries.curation import edit_entry
from lexicon.termbase.entries.reading import latest_changeset, read_entries
from lexicon.termbase.history import changesets
from lexicon.termbase.history.changesets import Stale, without_races
from lexicon.termbase.subject_fields import change_field
from tests.termbase.building import add, contents, entry
from tests.termbase.pages import url

DOUBLING = {"action": "replace", "old": "词", "new": "词词", "seen": 1}


@pytest.fixture(autouse=True)
def stored(lexicon, client, curator, monkeypatch):
    monkeypatch.setattr(large_changes, "MOST_AT_ONCE", 2)
    client.force_login(curator)
    return add(lexicon, *(entry(f"語{n}", f"词{n}", field="Chips") for n in range(3)))


def started_by(client, path, **form):
    """The job that the request started. The request itself must have written nothing."""
    lexicon = Member.objects.earliest("pk").lexicon
    before = latest_changeset(lexicon)
    response = client.post(f"/l/acme/{path}", form)
    job = Job.objects.latest("pk")
    assert (response.url, job.state, latest_changeset(lexicon)) == (job.get_absolute_url(), "queued", before)
    return job


def test_an_edit_is_previewed_in_part_and_covers_the_entries_that_were_shown(lexicon, client, curator):
    assert "Change up to 3 entries" in client.post("/l/acme/entries/edit/?all=on", DOUBLING).text
    job = started_by(client, "entries/edit/?all=on&q=語", **DOUBLING, apply="")
    add(lexicon, entry("語9", "词9"))
    run_to_end(job)
    assert [chinese for _, chinese in contents(lexicon)] == ["词词0", "词词1", "词词2", "词9"]
    assert (job.report, lexicon.changesets.get(number=3).actor) == ({"change": 3, "changed": 3}, curator)


def test_an_edit_leaves_and_lists_what_a_colleague_changed_while_its_job_was_queued(lexicon, client, stored):
    removal = {"action": "remove", "seen": 1, "apply": ""}
    job = started_by(client, "entries/edit/?all=on&field=Chips", **removal)
    edit_entry(lexicon, replace(stored[0], field="Boards", definition="Checked"), actor=None)
    again = started_by(client, "entries/edit/?all=on", **removal | {"seen": 2})
    run_to_end(job)
    assert (contents(lexicon), job.report) == ([["語0", "词0"]], {"change": 3, "removed": 2, "conflicts": 1})
    assert "1 conflict" in client.get("/l/acme/history/3/").text
    edit_entry(lexicon, replace(next(read_entries(lexicon)), note="Checked again"), actor=None)
    with pytest.raises(UserError, match="Nothing was written"):
        run_to_end(again)


def test_an_edit_whose_step_is_interrupted_as_it_ends_is_made_once(lexicon, client, monkeypatch):
    job = started_by(client, "entries/edit/?all=on", **DOUBLING, apply="")

    def lose_the_connection_once(job):
        monkeypatch.undo()
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(steps, "_advance", lose_the_connection_once)
    run_to_end(job)
    assert (job.steps.get().attempts, contents(lexicon)[0], lexicon.changesets.count()) == (2, ["語0", "词词0"], 2)


def test_an_undo_leaves_later_work_and_counts_it(lexicon, client, stored):
    edit_entry(lexicon, replace(stored[0], note="checked"), actor=None)
    assert "undone by a job" in client.get("/l/acme/history/1/undo/").text
    run_to_end(job := started_by(client, "history/1/undo/", reason="Wrong file"))
    assert (contents(lexicon), job.report) == ([["語0", "词0"]], {"change": 3, "removed": 2, "conflicts": 1})
    with pytest.raises(UserError, match="Nothing can be undone"):
        run_to_end(started_by(client, "history/1/undo/", reason=""))


def test_the_api_answers_a_large_undo_with_a_job(lexicon, client):
    answer = client.post("/api/v1/lexicons/acme/changesets/1/undo/", {}, content_type="application/json")
    assert answer.status_code == 202
    run_to_end(Job.objects.get(pk=answer.json()["id"]))
    assert contents(lexicon) == []


def test_a_copy_is_a_job_of_the_lexicon_that_receives_it(lexicon, client, curator, outsider):
    target = outsider.memberships.get().lexicon
    Member.objects.create(lexicon=target, user=curator, role=Role.CURATOR)
    run_to_end(job := started_by(client, "entries/copy/?all=on", target=target.pk))
    assert (job.lexicon, "Acme" in str(job.title), contents(target)) == (target, False, contents(lexicon))


def test_a_field_is_renamed(lexicon, client):
    run_to_end(started_by(client, f"fields/{lexicon.subject_fields.get().pk}/", name="ICs", ipc_prefixes="H01L"))
    assert {one.field for one in read_entries(lexicon)} == {"ICs"}
    assert list(lexicon.subject_fields.values_list("name", "ipc_prefixes")) == [("ICs", ["H01L"])]


@pytest.mark.parametrize(("button", "left"), [("approve", 6), ("decline", 3)])
def test_all_proposals_are_answered(lexicon, client, button, left):
    add(lexicon, *(entry(f"層{n}", f"层{n}").with_state("proposed") for n in range(3)))
    run_to_end(started_by(client, "approvals/", all="on", **{button: ""}))
    assert len(contents(lexicon)) == len(contents(lexicon, approved_only=True)) == left


@pytest.mark.parametrize(("size", "last_try"), [(5000, True), (50_000, False)])
def test_a_change_that_is_always_overtaken_holds_reviewers_up_only_if_that_is_brief(lexicon, size, last_try):
    held = []

    def work():
        held.append(changesets._locked_lexicon.get() is not None)
        raise Stale

    with pytest.raises(Stale):
        without_races(lexicon, size, work)
    assert held == [False, False, last_try]


def test_a_queued_renaming_overwrites_neither_later_prefixes_nor_an_earlier_renaming(lexicon, client):
    field = lexicon.subject_fields.get()
    path = url("termbase:field", field.pk).removeprefix("/l/acme/")
    first, second = (started_by(client, path, name=name, ipc_prefixes="H01L") for name in ("ICs", "Wafers"))
    change_field(field, "Chips", "H01L, H10", actor=None)
    run_to_end(first)
    with pytest.raises(UserError, match="no subject field named Chips any more"):
        run_to_end(second)
    assert list(lexicon.subject_fields.values_list("name", "ipc_prefixes")) == [("ICs", ["H01L", "H10"])]
