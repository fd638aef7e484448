import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from lexicon.access.lexicons import lexicons_of
from lexicon.errors import UserError
from lexicon.formats.files.discovery import find_inputs
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.terminal import run_to_end
from lexicon.termbase.models import Decision, SubjectField
from lexicon.topics.models import Cluster, Schedule
from lexicon.topics.pipeline import active_job
from tests.corpora.building import make_corpus
from tests.topics.conftest import cluster_now


def url(name, *arguments):
    return reverse(f"topics:{name}", args=["acme", *arguments])


@pytest.mark.one_database
def test_a_curator_starts_a_run_names_a_cluster_and_reviews_its_terms(page, sign_in, lexicon, curator):
    corpus = make_corpus(lexicon)
    run_to_end(start_ingestion(corpus, find_inputs([settings.SAMPLES_DIR / "first-batch"]), actor=curator))
    SubjectField.objects.create(lexicon=lexicon, name="Electrochemistry")
    sign_in(curator)
    page.goto(url("clusters"))
    page.get_by_role("button", name="Start clustering").click()
    expect(page.get_by_text("A run is under way")).to_be_visible()
    run_to_end(active_job(corpus))
    expect(page.get_by_role("img", name="Documents by cluster and language")).to_be_visible(timeout=30_000)

    page.get_by_role("row").filter(has_text="H01M").get_by_role("link", name="Cluster").click()
    expect(page.locator(".term[lang=ja]", has_text="リチウムイオン二次電池")).to_be_visible()
    page.get_by_label("Name").fill("<b>Batteries</b>")
    page.get_by_label("Subject field").select_option(label="Electrochemistry")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Batteries</b>")

    page.get_by_role("link", name="Review terms").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Review queue")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Accept").first.click()
    decision = Decision.objects.get()
    assert decision.field == "Electrochemistry"
    members = Cluster.objects.get(field__isnull=False).memberships
    assert members.filter(document__sections__text__contains=decision.source).exists()


def test_the_overview_takes_no_more_queries_for_more_clusters(client, corpus, viewer):
    client.force_login(viewer)
    counts = []
    for clusters in (2, 8):
        cluster_now(corpus, clusters=clusters)
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(url("clusters")).context["rows"]) == clusters
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_word_pairs_are_shown_and_searched(client, corpus, viewer):
    run = cluster_now(corpus, method="star")
    client.force_login(viewer)
    assert url("word_pairs", run.pk) in client.get(url("clusters")).text
    found = client.get(url("word_pairs", run.pk), {"q": "電池", "kind": "orthographic"}).context["page"]
    assert [(pair.first, pair.second) for pair in found] == [("電池", "电池")]


def test_only_a_curator_names_a_cluster_and_only_with_the_lexicons_own_fields(
    client, corpus, curator, reviewer, outsider
):
    cluster = cluster_now(corpus).clusters.first()
    foreign = SubjectField.objects.create(lexicon=lexicons_of(outsider).get(), name="Theirs")
    client.force_login(reviewer)
    assert client.post(url("cluster", cluster.pk), {"name": "Mine"}).status_code == 403
    client.force_login(curator)
    refused = client.post(url("cluster", cluster.pk), {"name": "Mine", "field": foreign.pk})
    assert "field" in refused.context["form"].errors and "Theirs" not in refused.text
    assert not Cluster.objects.exclude(name="").exists()


def test_mistakes_in_the_forms_are_named_and_start_nothing(client, corpus, curator):
    client.force_login(curator)
    assert "needs the number of clusters" in client.post(url("start", corpus.pk), {"method": "direct"}).text
    assert "is not a cron line" in client.post(url("schedule", corpus.pk), {"cron": "often"}, follow=True).text
    assert active_job(corpus) is None and not Schedule.objects.exists()
    assert 'value="0 4 * * 1"' in client.post(url("schedule", corpus.pk), {"cron": "0 4 * * 1"}, follow=True).text


def test_a_failed_run_leads_to_its_cause(client, corpus, curator):
    client.force_login(curator)
    client.post(url("start", corpus.pk), {"method": "graph", "clusters": 50})
    job = active_job(corpus)
    assert client.get(url("progress", job.pk)).status_code == 204
    with pytest.raises(UserError):
        run_to_end(job)
    assert "Cannot make 50 clusters" in client.get(client.get(url("progress", job.pk))["HX-Redirect"]).text
