"""Hosts that share PostgreSQL, Redis and a bucket, and no folder."""

import shutil

from tests.corpora.ingesting import CN, JP, SAMPLES
from tests.installation import Installation, wait_for

LOOK = """
    from lexicon.corpora.models import Corpus
    from lexicon.inbox.watching import take_files, watch
    inbox = watch(Corpus.objects.get(), "weekly")
    (inbox.path / "a.tsv").write_text("ja\\tzh\\n軸\\t轴\\n", encoding="utf-8")
    from django.conf import settings
    settings.INBOX_SETTLE_SECONDS = -1
    take_files(inbox, actor=None)
"""


def test_a_worker_with_a_home_of_its_own_mines_and_leaves_the_inbox_to_one_that_sees_it(
    tmp_path, migrated_postgres_url, redis_url, object_store
):
    shared = {"DATABASE_URL": migrated_postgres_url, "REDIS_URL": redis_url, "STORAGE_URL": object_store.url()}
    with Installation(tmp_path / "site", **shared) as site, Installation(tmp_path / "far", **shared) as far:
        far.env |= {"TERMLOOM_SEES_INBOX": "off", "TERMLOOM_LOG_LEVEL": "DEBUG"}
        worker = far.worker()
        files = [shutil.copy(SAMPLES / "first-batch" / f"{number}.xml", tmp_path) for number in (JP, CN)]
        site("extract", *files, "--source", "ja", "--target", "zh", check=True)
        assert ("ゲート電極", "栅极电极") in site.sql("SELECT source, target FROM mining_candidate")

        site.python(LOOK)
        wait_for(lambda: site.sql("SELECT 1 FROM jobs_step WHERE name = 'inbox.collect' AND sent IS NOT NULL"))
        site.worker()
        assert site.wait_for_jobs() == [("done", "")] * 2
        inbox_workers = {one for (one,) in site.sql("SELECT worker FROM jobs_step WHERE name = 'inbox.collect'")}
        first_workers = {one for (one,) in site.sql("SELECT worker FROM jobs_step WHERE job_id = 1")}
        assert inbox_workers.isdisjoint(first_workers)
        assert len(list(site.home.glob("inbox/default/weekly/done/*/a.tsv"))) == 1
        assert [path for home in (site.home, far.home) for path in (home / "files").rglob("*")] == []
        assert object_store.key not in worker.log.read_text() and object_store.secret not in worker.log.read_text()


def test_an_installation_without_a_bucket_does_not_import_boto3(termloom):
    code = """
        import sys, importlib, lexicon.urls
        from lexicon.storage import storage
        importlib.import_module("lexicon.operations.purge.steps")
        print(json.dumps([storage.is_available(), [name for name in sys.modules if name.startswith("boto")]]))
    """
    assert termloom.python(code) == [True, []]
