"""What each released version stored must open in this one, and mining must go on from it."""

import json
import shutil

import pytest

from tests.frozen.freeze import FACTS, FROZEN
from tests.installation import ROOT, Installation

VERSIONS = sorted(path.parent.name for path in FROZEN.glob("*/facts.json"))


def test_there_is_a_frozen_version():
    assert VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("way", ["database", "backup into SQLite", "backup into PostgreSQL"])
def test_it_opens_whole_and_takes_a_later_batch(request, tmp_path, version, way):
    url = request.getfixturevalue("postgres_url") if "PostgreSQL" in way else ""
    termloom = Installation(tmp_path / "home", DATABASE_URL=url)
    if way == "database":
        shutil.unpack_archive(FROZEN / version / "home.zip", termloom.home)
    else:
        termloom("restore", FROZEN / version / "backup.zip", check=True)
    facts = json.loads((FROZEN / version / "facts.json").read_text(encoding="utf-8"))
    assert termloom.python(FACTS) == facts

    termloom("extract", ROOT / "samples/second-batch", "--lexicon", "demo", "--corpus", "sample", check=True)
    later = termloom.python(FACTS)
    assert later["validated pairs"] > facts["validated pairs"]
    assert later["entries"] == facts["entries"]
