"""Failed jobs and files set aside stay on the first page until someone deals with them."""

import pytest
from django.utils import timezone
from lxml import html

from lexicon.formats.files.inputs import Input
from lexicon.site.waiting import waiting_for
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import ingest
from tests.review.building import publish_run, words

_JOBS, _FILES = "/l/acme/jobs/failed/", "/l/acme/inbox/set-aside/"


def count(user, name):
    return sum(item.count for one in waiting_for(user) for item in one.items if item.name == name)


def failed(lexicon, kind="import", **fields):
    return lexicon.jobs.create(kind=kind, title="A job", state="failed", finished=timezone.now(), **fields)


def button(client, url, label):
    return html.fromstring(client.get(url).text).xpath("//button[. = $label]/@value", label=label)[0]


@pytest.fixture(autouse=True)
def _signed_in(client, curator):
    client.force_login(curator)


def test_a_dismissed_job_returns_only_if_it_fails_again(lexicon, curator, client):
    job = failed(lexicon)
    client.post(_JOBS, {"dismiss": button(client, _JOBS, "Dismiss")})
    assert count(curator, "jobs") == 0
    client.post(f"/l/acme/jobs/{job.pk}/retry/")
    assert count(curator, "jobs") == 0
    lexicon.jobs.update(state="failed")
    assert count(curator, "jobs") == 1


def test_dismissing_all_leaves_what_failed_after_the_page_was_shown(lexicon, curator, client):
    failed(lexicon), failed(lexicon)
    shown = button(client, _JOBS, "Dismiss all")
    later = failed(lexicon)
    page = client.post(_JOBS, {"dismiss": shown}, follow=True)
    assert [failure.job for failure in page.context["page"]] == [later]


def test_a_reviewer_has_only_their_own_jobs_and_nobody_dismisses_anothers(lexicon, reviewer, curator, outsider, client):
    elsewhere = outsider.memberships.get().lexicon
    jobs = failed(lexicon, actor=reviewer), failed(lexicon, actor=curator), failed(elsewhere, actor=reviewer)
    assert [count(user, "jobs") for user in (reviewer, curator, outsider)] == [1, 2, 1]
    client.force_login(reviewer)
    client.post(_JOBS, {"dismiss": " ".join(f"{job.pk}-0" for job in jobs) + " nonsense"})
    assert [count(user, "jobs") for user in (reviewer, curator, outsider)] == [0, 1, 1]


def test_a_later_run_ends_a_failed_one_and_a_deleted_corpus_all_but_a_purge(lexicon, curator):
    corpus = make_corpus(lexicon)
    publish_run(corpus, ("電極", "电极"))
    for kind in "mine", "ingestion", "purge":
        failed(lexicon, kind, lock=corpus.lock)
    assert count(curator, "jobs") == 3
    publish_run(corpus, ("電極", "电极"))
    assert count(curator, "jobs") == 2
    corpus.delete()
    assert count(curator, "jobs") == 1


def test_a_file_stays_until_it_is_read_or_dismissed(lexicon, curator, client):
    corpus, other = make_corpus(lexicon), make_corpus(lexicon, "other")
    mended = Input.from_bytes("pairs.tsv", "ja\tzh\n電極を備える。\t具备电极。\n".encode())
    ingest(corpus, Input.from_bytes("pairs.tsv", b"\0\1\2"), Input.from_bytes("<b>.tmx", b"<tmx><body>"))
    assert count(curator, "files") == 2
    assert "<b>.tmx" in words(client.get(_FILES))
    ingest(other, mended)
    assert count(curator, "files") == 2
    ingest(corpus, mended)
    assert [failure.name for failure in client.get(_FILES).context["page"]] == ["<b>.tmx"]
    client.post(_FILES, {"dismiss": button(client, _FILES, "Dismiss")})
    assert count(curator, "files") == 0
