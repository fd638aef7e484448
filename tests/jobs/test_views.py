import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from lexicon.jobs.running import run_step
from lexicon.jobs.terminal import run_to_end
from tests.jobs.counting import marks, start, task


def test_a_curator_watches_cancels_and_retries_a_job(page, sign_in, lexicon, curator):
    job = start([task("mark", name="a")], [task("mark", name="b")], lexicon=lexicon)
    sign_in(curator)
    page.goto("/l/acme/jobs/")
    page.get_by_role("link", name="Counting").click()
    status = page.locator("#live [role=status]")
    expect(status).to_contain_text("0 of 2 steps")
    run_step(job.steps.first().pk)
    expect(status).to_contain_text("1 of 2 steps", timeout=30_000)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Retry").click()
    expect(status).to_contain_text("Running")
    run_to_end(job)
    expect(status).to_contain_text("Done", timeout=30_000)
    assert marks() == ["a", "b"]


@pytest.mark.parametrize("action", ["cancel", "retry"])
def test_only_curators_cancel_or_retry(client, lexicon, reviewer, action):
    job = start([task("mark", name="a")], lexicon=lexicon)
    client.force_login(reviewer)
    assert client.post(f"/l/acme/jobs/{job.pk}/{action}/").status_code == 403


def test_a_job_shows_in_no_other_lexicon(client, lexicon, outsider):
    job = start([task("mark", name="a")], lexicon=lexicon)
    client.force_login(outsider)
    assert "Counting" not in client.get("/l/elsewhere/jobs/").text
    for slug in ("acme", "elsewhere"):
        assert client.get(f"/l/{slug}/jobs/{job.pk}/").status_code == 404
        assert client.post(f"/l/{slug}/jobs/{job.pk}/cancel/").status_code == 404


def test_markup_in_a_report_stays_text(client, lexicon, viewer):
    run_to_end(job := start([task("mark", name="<img src=x>")], lexicon=lexicon))
    client.force_login(viewer)
    assert "<li>&lt;img src=x&gt;</li>" in client.get(job.get_absolute_url()).text


def test_the_list_takes_no_more_queries_for_more_jobs(client, lexicon, viewer, django_assert_max_num_queries):
    client.force_login(viewer)
    start([task("mark", name="a")], lexicon=lexicon)
    with CaptureQueriesContext(connection) as for_one:
        client.get("/l/acme/jobs/")
    queries = len(for_one)
    for _ in range(5):
        start([task("mark", name="a")], lexicon=lexicon)
    with django_assert_max_num_queries(queries):
        assert client.get("/l/acme/jobs/").text.count("<progress") == 6
