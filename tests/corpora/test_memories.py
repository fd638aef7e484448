import gzip
import io
import zipfile

from lexicon.corpora.alignment import storage
from lexicon.corpora.models import Document, SentencePair
from lexicon.corpora.pairs import counted_pairs
from lexicon.formats.files.inputs import Input
from lexicon.operations.withdrawal import start_withdrawal
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import counted, finish, ingest, stored_files, table, text_file

FORM = ("電極を形成する。", "形成电极。")
WASH = ("基板を洗浄する。", "清洗基板。")
DRY = ("膜を乾燥させる。", "使膜干燥。")


def test_a_pair_with_an_empty_side_is_skipped_and_counted_and_the_next_keeps_its_place(corpus):
    report = ingest(corpus, table("a.tsv", FORM, ("訳なし", ""), WASH))
    assert list(counted_pairs(corpus).values_list("place", "source", "target")) == [(1, *FORM), (3, *WASH)]
    assert (report["pairs"], report["skipped_pairs"]) == (2, 1)


def test_reading_a_file_twice_adds_nothing_however_it_was_saved(corpus, settings):
    ingest(corpus, table("a.tsv", FORM, WASH))
    before = list(corpus.pairs.values_list("pk", flat=True))
    resaved = text_file("b.csv", "Chinese,Japanese\r\n" + "".join(f"{z},{j}\r\n" for j, z in (FORM, WASH)), "utf-16")
    report = ingest(corpus, table("a.tsv", FORM, WASH), resaved)
    assert (report["documents"], report["already_present"], report["pairs"]) == (0, 2, 0)
    assert list(corpus.pairs.values_list("pk", flat=True)) == before
    assert (corpus.documents.count(), len(stored_files(settings))) == (1, 1)


def test_a_pair_that_one_memory_repeats_counts_each_time(corpus):
    ingest(corpus, table("a.tsv", FORM, FORM))
    assert counted(corpus) == [FORM, FORM]


def test_a_later_export_of_a_memory_adds_only_what_is_new(corpus):
    ingest(corpus, table("january.tsv", FORM, WASH))
    report = ingest(corpus, table("february.tsv", FORM, WASH, DRY))
    assert counted(corpus) == [FORM, WASH, DRY]
    assert (report["pairs"], report["repeated_pairs"]) == (1, 2)


def test_a_pair_leaves_the_counts_with_the_last_memory_that_has_it(corpus):
    ingest(corpus, table("a.tsv", FORM, WASH), table("b.tsv", FORM, DRY), table("c.tsv", FORM))
    finish(start_withdrawal(corpus, [corpus.documents.get(number="a.tsv")], actor=None))
    assert sorted(counted(corpus)) == sorted([FORM, DRY])


def test_another_corpus_does_not_make_a_pair_a_repeat(corpus, lexicon):
    ingest(make_corpus(lexicon, "other"), table("a.tsv", FORM))
    ingest(corpus, table("b.tsv", WASH))
    ingest(corpus, table("a.tsv", FORM))
    assert counted(corpus) == [WASH, FORM]


def test_a_file_that_fails_half_way_leaves_nothing_and_the_rest_go_on(corpus, settings, monkeypatch):
    monkeypatch.setattr(storage, "_ROWS_PER_WRITE", 2)
    broken = table("broken.tsv", *[WASH] * 5000).read()
    report = ingest(corpus, Input.from_bytes("broken.tsv.gz", gzip.compress(broken * 4)[:-30]), table("a.tsv", FORM))
    assert [line.split(":")[0] for line in report["failures"]] == ["broken.tsv.gz"]
    assert list(corpus.pairs.values_list("source", "target")) == [FORM]
    assert (corpus.documents.count(), len(stored_files(settings))) == (1, 1)


def test_pairs_that_were_written_before_a_fault_are_removed(corpus, monkeypatch):
    monkeypatch.setattr(storage, "_ROWS_PER_WRITE", 2)
    report = ingest(corpus, table("a.tsv", *[WASH] * 9, ("長" * 100_001, "长")))
    assert "a.tsv: unit 10 is longer than the limit" in report["failures"][0]
    assert (SentencePair.objects.count(), Document.objects.count()) == (0, 0)


def test_a_bad_member_of_an_archive_is_named_and_the_others_are_read(corpus):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bad.xml", "<tmx")
        archive.writestr("good.tsv", table("", FORM).read())
    report = ingest(corpus, Input.from_bytes("week.zip", packed.getvalue()))
    assert report["failures"][0].startswith("week.zip/bad.xml: ")
    assert (report["failed_files"], counted(corpus)) == (["week.zip"], [FORM])


def test_two_line_parallel_files_are_one_memory_with_both_originals(corpus):
    ingest(corpus, text_file("c.ja", f"{FORM[0]}\n{WASH[0]}\n"), text_file("c.zh", f"{FORM[1]}\n{WASH[1]}\n"))
    assert counted(corpus) == [FORM, WASH]
    assert sorted(corpus.documents.get().copies.values_list("name", flat=True)) == ["c.ja", "c.zh"]


def test_a_claim_of_1100_tokens_is_split_at_clauses_that_correspond(corpus):
    source = "".join(f"基板{n}の上に設けられた電極{n}と、" for n in range(1, 111))
    target = "".join(f"电极{n}，设置在基板{n}上；" for n in range(1, 111))
    ingest(corpus, table("a.tsv", (source, target)))
    parts = counted(corpus)
    assert len(parts) > 1
    assert ["".join(side) for side in zip(*parts, strict=True)] == [source, target]
    for ja, zh in parts:
        assert len(ja) <= 1000
        assert list(filter(str.isdigit, ja)) == list(filter(str.isdigit, zh))


def test_a_long_pair_with_no_clause_to_cut_at_is_reported(corpus):
    report = ingest(corpus, table("a.tsv", FORM, ("膜" * 1100, "膜" * 1100)))
    assert counted(corpus) == [FORM]
    assert report["overlong_pairs"] == 1
    assert report["notes"][0].startswith("a.tsv: pair 2 has over 1,000 characters")


def test_the_order_of_the_pairs_does_not_depend_on_the_order_of_the_files(corpus, lexicon):
    files = [table("a.tsv", FORM), table("b.tsv", WASH), table("c.tsv", DRY)]
    other = make_corpus(lexicon, "other")
    ingest(corpus, *files[::-1])
    ingest(other, *files[1:], files[0])
    assert counted(corpus) == counted(other)
