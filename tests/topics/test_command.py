import csv
import json

import pytest
from django.conf import settings
from django.core.management import call_command

from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.topics.clustering.files import read_texts
from lexicon.topics.models import Run

pytestmark = pytest.mark.django_db

RECORDS = [
    {"id": 1, "lang": "en", "text": "The president won the election in Australia."},
    {"id": 2, "lang": "es-MX", "text": "El presidente australiano ganó la elección."},
    {"ID": 3, "Language": "English", "Text": "Messi scored for Barcelona in the stadium."},
    {"id": 4, "lang": "es", "text": "Messi marcó en el estadio de Barcelona."},
    {"id": 5, "lang": "es", "text": None},
    {"id": 6, "lang": "fr", "text": "Le président australien."},
]


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def cluster(tmp_path, *arguments):
    call_command("cluster", *map(str, arguments), "-o", str(tmp_path / "out.tsv"))
    return {row["id"]: row["cluster"] for row in read(tmp_path / "out.tsv")}


@pytest.fixture
def news(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text("\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS), "utf-8-sig")
    return path


@pytest.mark.parametrize("method", ["graph", "direct", "star"])
def test_each_method_groups_the_chosen_languages_and_leaves_an_empty_document_out(tmp_path, news, method):
    found = cluster(tmp_path, news, news, "--languages", "en,es", "--clusters", 2, "--method", method)
    assert sorted(found) == ["1", "2", "3", "4", "5"]
    assert found["1"] == found["2"] != found["3"] == found["4"] != found["5"] == ""


def test_the_word_pairs_can_be_written(tmp_path, news):
    cluster(tmp_path, news, "--languages", "en,es", "--method", "star", "--pairs", tmp_path / "pairs.tsv")
    assert ["president", "presidente", "orthographic", "0.9", "2"] in [
        list(row.values()) for row in read(tmp_path / "pairs.tsv")
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--clusters", 9], "Cannot make 9 clusters"),
        (["--clusters", 0], "must be from 1"),
        (["--languages", "en,ja"], "No document is in ja"),
        (["--method", "direct"], "needs the number of clusters"),
        (["--method", "star"], "exactly two languages"),
        (["--method", "star", "--alpha", "nan"], "alpha must be above 0"),
        (["--corpus", "x"], "either files"),
    ],
)
def test_a_mistake_is_named(tmp_path, news, flags, message):
    with pytest.raises(UserError, match=message):
        cluster(tmp_path, news, *flags)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 7', "line 1 is not a JSON object"),
        ('{"id": 7, "text": "x"}', "line 1 has no lang"),
        ('{"id": 1, "lang": "en", "text": "other"}', "different documents share an id"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_are_clustered(tmp_path, news, capsys, line, cause):
    (tmp_path / "bad.jsonl").write_text(line)
    with pytest.raises(SystemExit, match="2"):
        cluster(tmp_path, news, tmp_path / "bad.jsonl")
    assert f"bad.jsonl: {cause}" in capsys.readouterr().err
    assert len(read(tmp_path / "out.tsv")) == 6


def test_the_sample_patents_fall_into_their_three_fields(tmp_path):
    found = cluster(tmp_path, settings.SAMPLES_DIR / "first-batch")
    fields = {(number.rstrip("AB")[-3], cluster) for number, cluster in found.items()}  # A digit tells the field.
    assert len(fields) == len({cluster for _, cluster in fields}) == 3


def test_a_corpus_is_clustered_as_a_job_whose_run_is_stored(tmp_path, corpus):
    found = cluster(tmp_path, "--corpus", corpus.name, "--lexicon", "Acme", "--clusters", 2)
    assert len(found) == 20 and found["H01M-ja-0"] == found["H01M-zh-1"] != found["H02K-zh-1"]
    assert Run.objects.get().current


def test_documents_in_other_languages_are_counted_in_a_note():
    file, notes = Input.from_bytes("a.jsonl", "\n".join(map(json.dumps, RECORDS)).encode()), []
    texts, _ = read_texts([file], ["en"], notes)
    assert len(texts) == 2 and notes == ["a.jsonl has documents in other languages, which are left out: es 3, fr 1"]
