"""In Chromium: a second person, a run or a slip gets between a page and its next click."""

import pytest
from django.test import Client
from django.utils import timezone
from django_celery_beat.models import PeriodicTask
from playwright.sync_api import expect

from lexicon.jobs.terminal import run_to_end
from lexicon.mining.validators.selection import validator_in_use
from lexicon.operations.withdrawal import start_withdrawal
from lexicon.review.assignments import assign, assignee_of
from lexicon.review.flags import raise_flags
from lexicon.review.models import Comment, Presence
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.models import Decision
from lexicon.termbase.subject_fields import create_field
from lexicon.topics.runs import publish
from tests.corpora.building import add_pairs, make_corpus
from tests.review.building import Screen, candidate, found, publish_run
from tests.termbase import deciding
from tests.termbase.building import add, contents, entry, pair

pytestmark = pytest.mark.one_database


def _cluster(corpus):
    run = corpus.clustering_runs.create(finished=timezone.now())
    cluster = run.clusters.create(number=1)
    for document in corpus.documents.all():
        cluster.memberships.create(document=document, language="ja")
    publish(run)
    return cluster


def test_two_reviewers_on_one_term(page, sign_in, lexicon, corpus, reviewer, curator):
    create_field(lexicon, "Chips")
    publish_run(corpus, ("基板", "衬底"), ("基板", "底板"), ("基板", "基片"), ("電極", "电极"), ("軸受", "轴承"))
    cluster, shown, button = _cluster(corpus), page.locator(".pair"), page.get_by_role("button").filter

    def colleague(target):
        return Screen(Client(), curator, f"pair={candidate(target).address}")

    sign_in(reviewer)
    page.goto(f"/l/acme/queue/?cluster={cluster.pk}")
    page.get_by_label("Comment").fill("Ask the client")
    button(has_text="底板").click()
    expect(shown).to_have_text("基板 → 底板")
    expect(page.get_by_label("Comment")).to_have_value("Ask the client")

    page.keyboard.press("e")
    page.get_by_label("Translation", exact=True).fill("衬底")
    colleague("衬底").press("assign", member=curator.memberships.get().pk)
    page.get_by_label("Assigned to").last.select_option(label="For reviewer")
    expect(page.get_by_role("alert")).to_contain_text("has been assigned to curator")
    assert assignee_of(candidate("衬底")).user == curator
    page.get_by_label("Assigned to").last.select_option(label="Not assigned")
    expect(page.get_by_role("alert")).to_have_count(0)

    theirs = colleague("衬底").press("accept")
    curation.remove_entries(lexicon, list(read_entries(lexicon)), actor=None)
    page.keyboard.press("e")
    expect(page.get_by_label("Translation", exact=True)).to_have_value("衬底")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Corrected to")).to_be_visible()
    assert contents(lexicon) == [["基板", "衬底"]]
    theirs.press("undo")
    assert contents(lexicon) == [["基板", "衬底"]]

    expect(shown).to_have_text("基板 → 基片")
    colleague("基片").press("accept", field="Chips", relation="concept")
    Presence.objects.all().delete()  # Or the queue would pass over the term that the colleague has moved on to.
    _cluster(corpus)
    page.keyboard.press("r")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("curator has already accepted 基板 → 基片 for Chips.")
    page.keyboard.press("b")
    expect(shown).to_have_text("電極 → 电极")
    expect(page.get_by_text("has been clustered afresh")).to_be_visible()
    assert Decision.objects.get(target="基片", field="").reason == "Wrong translation"
    assert list(Comment.objects.values_list("source", "text")) == [("基板", "Ask the client")]

    colleague("电极").press("reject", reason="Not a term")
    page.keyboard.press("a")
    button(has_text="Leave it, and go on").click()
    expect(shown).to_have_text("軸受 → 轴承")

    page.goto("/l/acme/queue/bulk/")
    page.get_by_label("Reason").fill("To check")
    page.get_by_label("Subject field", exact=True).select_option("Chips")
    button(has_text="Filter").click()
    expect(page.get_by_text("Chips has no IPC prefixes")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("To check")
    button(has_text="Preview").click()
    expect(page.get_by_text("Chips has no IPC prefixes")).to_be_visible()
    page.get_by_label("Reason").fill("Checked")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert not Decision.objects.filter(target="轴承")
    with page.expect_navigation():
        button(has_text="Confirm").click()
    assert Decision.objects.get(target="轴承").reason == "Checked"


def test_tiles_flags_validators_clusters_and_schedules(page, sign_in, lexicon, corpus, viewer, reviewer, curator):
    button = page.get_by_role("button").filter
    add(lexicon, entry("基板", "基板"))
    raise_flags(
        publish_run(corpus, ("基板", "衬底"), ("電極", "电极"), ("軸受", "轴承"), found("記載", "述", score=0.1))
    )
    assign(lexicon, [candidate("电极")], reviewer.memberships.get())
    sign_in(curator)
    page.goto("/l/acme/")
    expect(page.locator("#flags-count")).to_have_text("1")
    expect(page.locator("#waiting-count")).to_have_text("2")
    page.locator("#waiting-count").click()
    expect(page.locator("#waiting")).to_have_text("2 waiting")
    deciding.reject(lexicon, pair("基板", "衬底"), actor=reviewer)
    page.goto("/l/acme/flags/")
    expect(page.get_by_text("No approved entry is in question")).to_be_visible()

    second, third = (lexicon.validators.create(parameters={}) for _ in range(2))
    for validator in second, third:
        page.goto(f"/l/acme/validators/{validator.pk}/")
        button(has_text="Switch to this validator").click()
    button(has_text="Switch back").click()
    expect(page.get_by_text(f"{second} is now in use")).to_be_visible()
    assert validator_in_use(lexicon, "wide") == second

    other = make_corpus(lexicon, "other")
    withdrawn, _ = (add_pairs(other, [], ipc=ipc) for ipc in (" F16C19/06", " H01L21/02"))
    address = _cluster(other).get_absolute_url()
    page.goto(address)
    expect(page.locator("dt", has_text="F16C")).to_be_visible()
    run_to_end(start_withdrawal(other, [withdrawn], actor=None))
    page.reload()
    expect(page.locator("aside dt")).to_have_text(["Japanese", "H01L"])

    page.goto(f"/l/acme/clusters/?corpus={other.pk}")
    for line, answer in ("0 2 30 2 *", "is not a cron line"), ("0 2 1 * 1", "The schedule is saved."):
        page.get_by_label("Cluster afresh").fill(line)
        button(has_text="Save schedule").click()
        expect(page.get_by_text(answer)).to_be_visible()
        expect(page.get_by_label("Cluster afresh")).to_have_value(line)
    page.goto(f"/l/acme/inbox/{other.pk}/")
    page.get_by_label("Cron line").fill("0 5 * * 7")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    saved = PeriodicTask.objects.get(name=f"inbox:{other.pk}").crontab
    assert (saved.hour, saved.day_of_week) == ("5", "0")

    address = _cluster(corpus).get_absolute_url()
    sign_in(viewer)
    page.goto(address)
    page.get_by_role("link", name="See terms").click()
    expect(page.get_by_text("4 pairs mined from patents")).to_be_visible()
