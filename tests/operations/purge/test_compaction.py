"""These commit for real, and read the database's own files."""

import threading
from pathlib import Path

import psycopg
import pytest
from django.db import connection, connections

from lexicon.corpora.models import SentencePair
from lexicon.database import snapshot
from lexicon.errors import UserError
from lexicon.operations.purge import compaction
from tests.corpora.building import add_pairs
from tests.corpora.ingesting import purge
from tests.operations.purge.searching import citing, holds
from tests.termbase.building import add

MARKER = "極秘溶剤"
SENTENCE = f"基板を{MARKER}で洗浄してから乾燥させる。"


def rows(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall() if cursor.description else []


def files_with_the_marker():
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        files = path.parent.glob(f"{path.name}*")
    else:
        rows("CHECKPOINT")
        files = Path(rows("SHOW data_directory")[0][0]).rglob("*")
    return [path.name for path in files if path.is_file() and holds(path.read_bytes(), MARKER)]


def statistics_with_the_marker():
    if connection.vendor == "sqlite":
        return []
    return rows(
        f"SELECT tablename FROM pg_stats WHERE strpos(concat(most_common_vals, histogram_bounds), '{MARKER}') > 0"
    )


def test_an_account_that_may_not_clear_the_log_is_told_what_it_needs(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as session:
        session.execute("CREATE ROLE plain; SET ROLE plain")
        with pytest.raises(UserError, match=r"Not purged.*write-ahead log") as error:
            compaction._clear_log(session.cursor())
        grants = str(error.value).split("`")[1]
        session.execute(f"RESET ROLE; {grants}; SET ROLE plain")
        compaction._clear_log(session.cursor())


def test_the_text_leaves_the_files_and_statistics_once_no_reader_holds_it(
    transactional_db, lexicon, corpus, monkeypatch
):
    add_pairs(corpus, [(f"{SENTENCE}{n % 5}", "译文") for n in range(20)] + [(SENTENCE, "译文")], number="JP1")
    add(lexicon, *(citing((SENTENCE, "JP1"), term=term, note=SENTENCE) for term in ("軸", "膜")))
    rows("ANALYZE")
    assert files_with_the_marker() and (connection.vendor == "sqlite" or statistics_with_the_marker())

    reading, done = threading.Event(), threading.Event()

    def read():
        with snapshot():
            SentencePair.objects.count()
            reading.set()
            done.wait()
        connections.close_all()

    (reader := threading.Thread(target=read)).start()
    reading.wait()
    try:
        with monkeypatch.context() as patch, pytest.raises(UserError, match=r"Not purged.*another reader"):
            patch.setattr(compaction, "_PATIENCE", 0)
            purge(lexicon, "JP1")
    finally:
        done.set()
        reader.join()

    assert purge(lexicon, "JP1").finished
    assert (files_with_the_marker(), statistics_with_the_marker()) == ([], [])
