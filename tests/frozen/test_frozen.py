"""What each released version stored must open in this one, and mining must go on from it."""

import json
import shutil
from importlib.metadata import version as installed_version

import pytest

from tests.frozen.freeze import FACTS, FROZEN
from tests.installation import ROOT, Installation, copy_migrated_database

VERSIONS = sorted(path.parent.name for path in FROZEN.glob("*/facts.json"))
EXACT_COUNTS = f"""
    import sys
    sys.path.append({str(ROOT)!r})
    from lexicon.access.lexicons import lexicon_named
    from lexicon.review.models import RunCounts
    from tests.review.counting import assert_exact

    assert RunCounts.objects.exists() and assert_exact(lexicon_named("demo")).total()
"""


def test_there_is_a_frozen_version():
    assert VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("way", ["database", "backup into SQLite", "backup into PostgreSQL and a bucket"])
def test_it_opens_whole_and_takes_a_later_batch(request, tmp_path, version, way):
    # With tables already there, as after any command, an archive of this version needs no migrating.
    current = version == installed_version("termloom")
    url = request.getfixturevalue("migrated_postgres_url" if current else "postgres_url") if "PostgreSQL" in way else ""
    bucket = request.getfixturevalue("object_store").url() if "bucket" in way else ""
    termloom = Installation(tmp_path / "home", DATABASE_URL=url, STORAGE_URL=bucket, THREADS=1)
    if current and way == "backup into SQLite":
        copy_migrated_database(termloom.home / "termloom.sqlite3")
    if way == "database":
        shutil.unpack_archive(FROZEN / version / "home.zip", termloom.home)
    else:
        termloom("restore", FROZEN / version / "backup.zip", check=True)
    facts = json.loads((FROZEN / version / "facts.json").read_text(encoding="utf-8"))
    found = termloom.python(EXACT_COUNTS + FACTS)
    assert {name: found[name] for name in facts} == facts

    termloom("extract", ROOT / "samples/second-batch", "--lexicon", "demo", "--corpus", "sample", check=True)
    later = termloom.python(EXACT_COUNTS + FACTS)
    assert later["validated pairs"] > facts["validated pairs"]
    assert later["entries"] == facts["entries"]


OUTCOME = """
    from django_celery_beat.models import PeriodicTask
    from lexicon.corpora.models import Corpus
    from lexicon.jobs.scheduling.schedules import run_schedule
    from lexicon.jobs.models import Job
    from lexicon.mining.models import Candidate
    from lexicon.termbase.models import Term

    states = sorted(Job.objects.values_list("state", flat=True))
    for name in PeriodicTask.objects.values_list("name", flat=True):
        run_schedule(name)
    pairs = Candidate.objects.current().order_by("source", "target").values_list("source", "target", "frequency")
    print(json.dumps({
        "jobs": states,
        "pairs": {corpus.name: list(pairs.filter(corpus=corpus)) for corpus in Corpus.objects.all()},
        "terms": sorted(Term.objects.values_list("text", flat=True)),
        "scheduled": [str(job.title) for job in Job.objects.filter(kind="clustering")],
    }))
"""


def test_jobs_that_the_first_release_left_unfinished_end_as_a_new_one_does(tmp_path):
    termloom = Installation(tmp_path / "home", THREADS=1)
    shutil.unpack_archive(FROZEN / "0.1.0/unfinished.zip", termloom.home)
    termloom("jobs", "--retry", 5, check=True)
    termloom("jobs", "--resume", check=True)
    files = [ROOT / "samples/first-batch" / name for name in ("JP2016900101A.xml", "CN199000101A.xml")]
    termloom("extract", *files, "--source", "ja", "--target", "zh", "--lexicon", "new", "--corpus", "new", check=True)
    outcome = termloom.python(OUTCOME)
    assert outcome["jobs"] == ["done"] * 7
    expected = outcome["pairs"].pop("new")
    assert ["ゲート電極", "栅极电极"] in [pair[:2] for pair in expected]
    assert outcome["pairs"] == dict.fromkeys(["read", "align", "validate", "archive_candidates", "gather"], expected)
    assert (outcome["terms"], outcome["scheduled"]) == (["軸受", "轴承"], ["Cluster gather"])
