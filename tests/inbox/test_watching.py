import os
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django_celery_beat.models import PeriodicTask

from lexicon.errors import UserError
from lexicon.inbox import watching
from lexicon.jobs.models import Job
from lexicon.jobs.scheduling.schedules import run_schedule
from lexicon.jobs.steps import cancel_job
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import CN, JP, counted, finish, publication, table

FORM = ("電極を形成する。", "形成电极。")
WASH = ("基板を洗浄する。", "清洗基板。")


@pytest.fixture
def inbox(corpus, settings):
    settings.INBOX_SETTLE_SECONDS = -1
    return watching.watch(corpus, "weekly", every=timedelta(hours=1))


def drop(inbox, file, name=None):
    path = inbox.path / (name or file.name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(file.read())
    return path


def take(inbox, **options):
    return watching.take_files(inbox, actor=None, **options)


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_the_schedule_mines_the_good_files_and_sets_a_bad_one_aside_with_its_reason(inbox):
    drop(inbox, publication(JP), "week-1/jp.xml")
    drop(inbox, publication(CN))
    (inbox.path / "week-1/drawing.tif").write_bytes(b"II*\0")
    (inbox.path / "bad.xml").write_text("<cn-patent-document><p>")
    run_schedule(inbox.schedule_name)
    report = finish(Job.objects.get())
    assert (report["documents"], report["families"], len(report["failures"])) == (2, 1, 1)
    assert report["pairs"] > 30
    assert "Left out (a picture): week-1/drawing.tif" in report["notes"]
    assert report["new_terms"] > 20
    assert sorted(path.name for path in inbox.path.iterdir()) == ["done", "set-aside"]
    assert files_in(inbox.path / "done") == [f"{CN}.xml", "drawing.tif", "jp.xml"]
    assert files_in(inbox.path / "set-aside") == ["bad.xml", "bad.xml.reason.txt"]
    assert "not well-formed" in next(inbox.path.rglob("*.reason.txt")).read_text()
    assert take(inbox) is None


def test_a_file_that_is_still_being_copied_waits_even_if_it_carries_an_old_date(inbox, settings):
    settings.INBOX_SETTLE_SECONDS = 600
    os.utime(drop(inbox, table("a.tsv", FORM)), (0, 0))
    assert take(inbox) is None


def test_a_partial_download_waits_and_so_does_the_rest_of_its_subfolder(inbox):
    drop(inbox, table("a.tsv", FORM), "week/a.tsv")
    drop(inbox, table("b.tsv", WASH), "week/b.tsv.part")
    (inbox.path / "c.tsv").touch()
    (inbox.path / "c.tsv.crdownload").touch()
    assert take(inbox) is None


def test_a_file_that_grows_after_it_was_found_waits_for_the_next_look(inbox):
    drop(inbox, table("a.tsv", FORM))
    job = take(inbox)
    drop(inbox, table("a.tsv", FORM, WASH))
    assert finish(job)["documents"] == 0
    finish(take(inbox))
    assert counted(inbox.corpus) == [FORM, WASH]


def test_a_file_is_taken_once_and_after_a_cancelled_job_only_on_request(inbox):
    drop(inbox, table("a.tsv", FORM))
    job = take(inbox)
    assert take(inbox, again=True) is None
    cancel_job(job)
    assert take(inbox) is None
    assert finish(take(inbox, again=True))["pairs"] == 1


def test_a_name_in_a_legacy_encoding_is_read_and_filed(inbox):
    drop(inbox, table("", FORM), os.fsdecode("対訳.tsv".encode("cp932")))
    assert finish(take(inbox))["pairs"] == 1
    assert len(files_in(inbox.path / "done")) == 1


@pytest.mark.parametrize("name", ["../elsewhere", "/tmp", "a/b", ".", "..", ""])
def test_a_folder_is_one_name_under_the_lexicons_part_of_the_root(corpus, name):
    with pytest.raises(UserError, match="folder's name"):
        watching.watch(corpus, name)


def test_two_corpora_cannot_share_a_folder(inbox, lexicon):
    with pytest.raises(UserError, match="already watches"):
        watching.watch(make_corpus(lexicon, "other"), "Weekly")


def test_links_are_not_followed(inbox, tmp_path):
    (tmp_path / "secret.tsv").write_bytes(table("", FORM).read())
    (inbox.path / "a.tsv").symlink_to(tmp_path / "secret.tsv")
    (inbox.path / "folder").symlink_to(tmp_path)
    assert take(inbox) is None
    inbox.path.rename(inbox.path.with_name("moved"))
    inbox.path.symlink_to(tmp_path)
    assert take(inbox) is None
    assert "follows no links" in str(inbox.problem)


def test_a_folder_that_has_gone_is_shown_as_a_problem(inbox, client, curator):
    inbox.path.rmdir()
    run_schedule(inbox.schedule_name)
    client.force_login(curator)
    assert (
        f"{inbox.path}: no such file or directory"
        in client.get(reverse("inbox:corpus", args=["acme", inbox.corpus_id])).text
    )


def test_a_curator_sets_the_schedule_in_the_browser_and_ends_it(client, curator, corpus, settings):
    client.force_login(curator)
    address = reverse("inbox:corpus", args=["acme", corpus.pk])
    assert "not a cron line" in client.post(address, {"folder": "公報", "schedule": "cron", "cron": "soon"}).text
    client.post(address, {"folder": "公報", "schedule": "cron", "cron": "30 5 * * 1"})
    assert PeriodicTask.objects.get(name=f"inbox:{corpus.pk}").crontab.hour == "5"
    assert (settings.INBOX_ROOT / "acme" / "公報").is_dir()
    client.post(reverse("inbox:stop_watching", args=["acme", corpus.pk]))
    assert not PeriodicTask.objects.filter(name=f"inbox:{corpus.pk}").exists()


def test_an_upload_leaves_a_report_that_names_the_bad_file(client, curator, corpus):
    client.force_login(curator)
    files = [SimpleUploadedFile("a.tsv", table("", FORM).read()), SimpleUploadedFile("<empty>.tsv", b"")]
    client.post(reverse("inbox:upload", args=["acme", corpus.pk]), {"uploads": files})
    finish(Job.objects.get())
    page = client.get(reverse("inbox:inbox", args=["acme"])).text
    assert "1 new document, 1 new sentence pair" in page
    assert "&lt;empty&gt;.tsv: it is empty" in page


@pytest.mark.parametrize(("root", "expected"), [(0o2770, 0o775), (0o777, 0o700)])
def test_saving_an_inbox_shuts_others_out_unless_the_root_is_shared_with_a_group(inbox, settings, root, expected):
    settings.INBOX_ROOT.chmod(root)
    inbox.path.parent.chmod(0o775)
    watching.watch(inbox.corpus, "weekly")
    assert inbox.path.parent.stat().st_mode & 0o7777 == expected
