import csv
import json
from collections import Counter

import pytest
from django.core.management import call_command

from benchmarks.support.gold_corpora import score
from lexicon.corpora.lookup import change_corpus
from lexicon.errors import UserError
from tests.installation import Installation
from tests.mining.mining import SAMPLE, SAMPLE_PAIRS, candidates, mine

pytestmark = pytest.mark.one_database

JA_ZH = "--source", "ja", "--target", "zh"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_real_text_gives_the_same_good_pairs_on_sqlite_and_postgresql(
    termloom, migrated_postgres_url, shared, tmp_path
):
    on_postgres = Installation(tmp_path / "other", DATABASE_URL=migrated_postgres_url, THREADS=1)
    text, outputs = shared / "data/terms/claims.tsv.gz", [tmp_path / "sqlite.tsv", tmp_path / "postgresql.tsv"]
    for installation, output in zip([termloom, on_postgres], outputs, strict=True):
        installation("extract", text, "--source", "en", "--target", "de", "-o", output, check=True)
    assert outputs[0].read_bytes() == outputs[1].read_bytes()
    figures = score("terms", shared / "data/terms/claims.terms.tsv", outputs[0])
    assert figures["top1"] >= 0.93
    assert figures["precision"] >= 0.95
    assert figures["recall"] >= 0.75


def test_mine_writes_every_candidate_best_first(sample_corpus, tmp_path):
    call_command("mine", "--lexicon=acme", "--corpus=sample", "-o", tmp_path / "terms.tsv")
    rows = rows_of(tmp_path / "terms.tsv")
    assert list(rows[0])[:5] == ["source", "target", "score", "status", "frequency"]
    assert len(rows) == candidates(sample_corpus).count()
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), key=float, reverse=True)
    assert {row["status"] for row in rows} == {"validated", "candidate"}


def test_the_phrase_table_adds_up(sample_corpus, tmp_path):
    arguments = "export_phrases", "--lexicon=acme", "--corpus=sample", "-o", tmp_path / "phrases.tsv"
    with pytest.raises(UserError, match="not been mined"):
        call_command(*arguments)
    mine(sample_corpus)
    call_command(*arguments)
    rows, totals = rows_of(tmp_path / "phrases.tsv"), Counter()
    for row in rows:
        totals[row["source"]] += int(row["pair_count"])
        assert float(row["probability"]) == pytest.approx(int(row["pair_count"]) / int(row["source_count"]), abs=1e-6)
    assert all(totals[row["source"]] == int(row["source_count"]) for row in rows)
    assert next(row["target"] for row in rows if row["source"] == "半導体") == "半导体"


@pytest.fixture
def gold_text(sample_corpus, tmp_path):
    """The sample, with the default method's best pairs standing in for a gold list."""
    mine(sample_corpus)
    pairs = candidates(sample_corpus, rank=1).values_list("target", "source")
    (tmp_path / "sample.terms.tsv").write_text(
        "Chinese\tJapanese\n" + "".join(f"{t}\t{s}\n" for t, s in pairs), "utf-8"
    )
    (tmp_path / "sample.tsv").write_bytes(SAMPLE.read_bytes())
    return tmp_path / "sample.tsv"


def test_a_trained_validator_can_score_a_corpus(sample_corpus, gold_text, tmp_path):
    path = tmp_path / "validator.json"
    call_command("train", gold_text, *JA_ZH, "--method=paper", "--recall=0.4", "-o", path)
    with pytest.raises(UserError, match="is for --method paper"):
        call_command("mine", "--lexicon=acme", "--corpus=sample", "--method=wide", "--validator", path)
    call_command("mine", "--lexicon=acme", "--corpus=sample", "--validator", path)
    run = sample_corpus.runs.latest("pk")
    assert (run.method, run.validator.parameters, len(run.feature_names)) == ("paper", json.loads(path.read_text()), 9)


@pytest.mark.parametrize("content", [b"", b"[]", b"\x80\x04pickle", b'{"version": 1}'])
def test_another_file_is_no_validator(sample_corpus, tmp_path, content):
    (tmp_path / "other.json").write_bytes(content)
    with pytest.raises(UserError, match="not a validator"):
        call_command("mine", "--lexicon=acme", "--corpus=sample", "--validator", tmp_path / "other.json")


def test_evaluate_reports_both_thresholds_by_band_and_plots(gold_text, tmp_path):
    call_command("evaluate", gold_text, *JA_ZH, "--plot", tmp_path / "curve.png", "-o", tmp_path / "figures.tsv")
    rows = rows_of(tmp_path / "figures.tsv")
    baseline, precise, balanced = rows[:3]
    assert float(baseline["recall"]) == 1
    assert min(float(precise["precision"]), float(balanced["precision"])) > float(baseline["precision"]) + 0.3
    bands = [row for row in rows[3:] if row["threshold"] == "best F" and row["pair_frequency"] == "all"]
    assert [row["term_frequency"] for row in bands][:3] == ["1", "2-5", "6-10"]
    assert sum(int(row["candidates"]) for row in bands) == int(baseline["candidates"])
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate_says_when_the_gold_is_too_small(gold_text):
    gold_text.with_name("sample.terms.tsv").write_text("source\ttarget\n基板\t基板\n", "utf-8")
    with pytest.raises(UserError, match="only 1 of"):
        call_command("evaluate", gold_text, *JA_ZH)


def test_align_words_keeps_line_for_line(tmp_path):
    (tmp_path / "pairs.txt").write_bytes(b"a b ||| a b\r\n\r\nb ||| \r\nb a ||| b a\r\n")
    call_command("align_words", tmp_path / "pairs.txt", "-o", tmp_path / "links")
    assert (tmp_path / "links").read_text() == "0-0 1-1\n\n\n0-0 1-1\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a ||| b\na b\n", "line 2 is not"), ("\n", "no `source"), ("a " * 4001 + "||| b", "more than 4,000 words")],
    ids=["no separator", "empty", "too long"],
)
def test_align_words_names_what_is_wrong(tmp_path, text, cause):
    (tmp_path / "pairs.txt").write_text(text)
    with pytest.raises(UserError, match=cause):
        call_command("align_words", tmp_path / "pairs.txt")


@pytest.mark.parametrize(
    ("gold", "cause"), [(None, "needs its gold list"), ("ja\tzh\n基板\t\n", "text in both ja and zh")]
)
@pytest.mark.parametrize("command", ["evaluate", "train"])
def test_a_missing_or_empty_gold_list_is_named(db, tmp_path, command, gold, cause):
    (tmp_path / "text.tsv").write_text("ja\tzh\n基板を洗う。\t清洗基板。\n", "utf-8")
    if gold:
        (tmp_path / "text.terms.tsv").write_text(gold, "utf-8")
    with pytest.raises(UserError, match=cause):
        call_command(command, tmp_path / "text.tsv", *JA_ZH, "-o", tmp_path / "out.tsv")


def test_the_term_list_has_an_example_unless_the_corpus_is_unpublished(sample_corpus, tmp_path):
    def written():
        call_command("mine", "--lexicon=acme", "--corpus=sample", "-o", tmp_path / "terms.tsv")
        return rows_of(tmp_path / "terms.tsv")

    rows = written()
    assert all(row["document"] == "JP2020000001A" and row["source_example"] for row in rows)
    row = next(row for row in rows if (row["source"], row["target"]) == ("ゲート電極", "栅极电极"))
    assert (row["source_example"], row["target_example"]) in SAMPLE_PAIRS
    assert "ゲート電極" in row["source_example"] and "栅极电极" in row["target_example"]
    change_corpus(sample_corpus, name="sample", unpublished=True)
    assert written() == [row | {"source_example": "", "target_example": "", "document": ""} for row in rows]
