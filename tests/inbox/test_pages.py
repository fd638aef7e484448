import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from lexicon.corpora.models import Original
from lexicon.errors import UserError
from lexicon.inbox.ingestion import start_ingestion
from lexicon.inbox.models import Inbox
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.operations.withdrawal import start_deletion
from tests.corpora.ingesting import finish, table

FILE = table("pairs.tsv", ("軸", "轴"))


def test_the_inbox_page_uses_a_typed_cron_line_and_says_why_an_upload_is_refused(page, sign_in, curator, corpus):
    def upload(count):
        files = [{"name": f"{n}.tsv", "mimeType": "text/plain", "buffer": FILE.read()} for n in range(count)]
        page.set_input_files("[name=uploads]", files)
        page.get_by_role("button", name="Upload and mine").click()

    sign_in(curator)
    page.goto(reverse("inbox:corpus", args=["acme", corpus.pk]))
    page.fill("[name=cron]", "30 5 * * 1-5")
    page.get_by_role("button", name="Start watching").click()
    page.get_by_text("Drop files in").wait_for()
    assert Inbox.objects.get().cron == "30 5 * * 1-5"

    upload(1001)
    page.get_by_text("One upload takes at most 1,000 files, so none of these was stored.").wait_for()
    page.get_by_role("link", name="Go back").click()
    start_deletion(corpus, actor=None)
    upload(1)
    page.get_by_text("is being deleted, so nothing can be added to it.").wait_for()
    assert not Original.objects.exists()


def test_a_schedule_from_the_list_replaces_an_old_cron_line_but_not_a_new_one(client, curator, corpus):
    def save(schedule, cron):
        form = {"folder": "weekly", "schedule": schedule, "cron": cron}
        return client.post(reverse("inbox:corpus", args=["acme", corpus.pk]), form)

    client.force_login(curator)
    save("cron", "30 5 * * *")
    assert "Keep one of the two" in save("hour", "0 6 * * *").text
    save("hour", "30 5 * * *")
    assert Inbox.objects.values_list("every", "cron").get() == (3600, "")


def test_too_many_files_are_refused_in_a_sentence_by_the_api_too(client, curator, corpus, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    client.force_login(curator)
    files = [SimpleUploadedFile(f"{n}.tsv", FILE.read()) for n in range(2)]
    answer = client.post(f"/api/v1/lexicons/acme/corpora/{corpus.pk}/ingestions/", {"files": files})
    assert answer.status_code == 400 and "ZIP archive" in answer.json()["detail"]


def test_a_job_whose_corpus_has_gone_says_so_and_keeps_its_starters_name(client, corpus, curator, reviewer):
    cancel_job(job := start_ingestion(corpus, [FILE], actor=reviewer))
    finish(start_deletion(corpus, actor=None))
    retry_job(job)
    with pytest.raises(UserError, match="such as its corpus, has been deleted"):
        finish(job)
    reviewer.delete()
    client.force_login(curator)
    assert "started by reviewer" in client.get(job.get_absolute_url()).text


@pytest.mark.parametrize("option", ["--corpus", "--lexicon"])
def test_a_byte_that_is_not_utf_8_in_a_name_is_refused_in_a_sentence(lexicon, tmp_path, option):
    (tmp_path / "pairs.tsv").write_bytes(FILE.read())
    name = "特許".encode("cp932").decode(errors="surrogateescape")
    with pytest.raises(UserError, match="not UTF-8 text: it holds the byte 0x93"):
        call_command("ingest", str(tmp_path / "pairs.tsv"), "--lexicon=acme", option, name)


def test_an_old_settings_page_does_not_publish_a_corpus_that_was_marked_since(client, curator, corpus):
    client.force_login(curator)
    address, shown = reverse("corpora:settings", args=["acme", corpus.pk]), {"initial-name": "patents"}
    assert 'name="initial-unpublished" value="False"' in client.get(address).text
    client.post(address, shown | {"initial-unpublished": "False", "name": "patents", "unpublished": "on"})
    client.post(address, shown | {"initial-unpublished": "False", "name": "renamed"})
    corpus.refresh_from_db()
    assert (corpus.name, corpus.unpublished) == ("renamed", True)
    client.post(address, {"initial-name": "renamed", "initial-unpublished": "True", "name": "renamed"})
    corpus.refresh_from_db()
    assert not corpus.unpublished
