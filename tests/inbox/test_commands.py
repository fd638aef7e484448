import csv

import pytest
from django.core.management import call_command

from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from tests.corpora.ingesting import JP, SAMPLES, ingest, table
from tests.formats.files import file, zipped

JA_ZH = ["--source", "ja", "--target", "zh"]
pytestmark = pytest.mark.django_db


def validated(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["source"], row["target"]) for row in rows if row["status"] == "validated"}


def write(path, *pairs):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(table("", *pairs).read())
    return path


def test_extract_names_an_unreadable_file_and_still_writes_the_terms_of_the_rest(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        call_command("extract", SAMPLES / "parallel-text.tsv", tmp_path / "gone.tsv", *JA_ZH, "-o", tmp_path / "t.tsv")
    assert f"{tmp_path}/gone.tsv: no such file" in capsys.readouterr().err
    assert {("酸化物半導体層", "氧化物半导体层"), ("永久磁石", "永磁体")} <= validated(tmp_path / "t.tsv")


@pytest.mark.one_database
def test_the_ep_grants_go_from_xml_to_term_pairs_in_one_command(shared, tmp_path):
    grants = shared / "data/patents/ep-xml/grants"
    call_command("extract", grants, "--source", "en", "--target", "de", "-o", tmp_path / "t.tsv")
    pairs = validated(tmp_path / "t.tsv")
    assert {("mechanical brake", "mechanische Bremse"), ("braking force", "Bremskraft")} <= pairs
    assert "\npolar solvent\tpolares Lösungsmittel\t" in (tmp_path / "t.tsv").read_text(encoding="utf-8")


def test_files_of_one_name_never_mix_and_one_file_read_twice_has_one_corpus(tmp_path):
    first, second = write(tmp_path / "a/tm.tsv", ("電極", "电极")), write(tmp_path / "b/tm.tsv", ("基板", "衬底"))
    for path in (first, second, first):
        call_command("ingest", path, *JA_ZH)
    assert [(corpus.name[:9], corpus.pair_count) for corpus in Corpus.objects.all()] == [("tm-ja-zh-", 1)] * 2


def test_a_corpus_remembers_its_languages_and_refuses_others(tmp_path):
    path = write(tmp_path / "tm.tsv", ("電極", "电极"))
    call_command("ingest", path, "--corpus", "c", "--source", "Japanese", "--target", "zh-CN")
    call_command("ingest", write(path, ("基板", "衬底")), "--corpus", "c")
    assert Corpus.objects.get().pair_count == 2
    with pytest.raises(UserError, match="The corpus c is ja to zh"):
        call_command("ingest", path, "--corpus", "c", "--source", "zh", "--target", "ja")


def test_a_new_corpus_takes_its_languages_from_the_input_only_where_they_are_evident(tmp_path):
    (tmp_path / "two.tsv").write_text("de\ten\nHaus\thouse\n")
    (tmp_path / "three.tsv").write_text("de\ten\tfr\nHaus\thouse\tmaison\n")
    call_command("ingest", tmp_path / "two.tsv", "--corpus", "c")
    assert list(Corpus.objects.values_list("source_language", "target_language")) == [("de", "en")]
    for path in (tmp_path / "three.tsv", SAMPLES / "first-batch" / f"{JP}.xml"):
        with pytest.raises(UserError, match="give --source and --target"):
            call_command("ingest", path, "--corpus", "d")


def test_input_of_which_nothing_can_be_read_gives_one_line_and_leaves_no_corpus(tmp_path, capsys):
    (tmp_path / "a.tsv").write_text("en\tde\nhouse\tHaus\n")
    with pytest.raises(SystemExit, match="2"):
        call_command("extract", tmp_path / "a.tsv", *JA_ZH, "-o", tmp_path / "t.tsv")
    assert not Corpus.objects.exists()
    assert not (tmp_path / "t.tsv").exists()
    [line] = capsys.readouterr().err.splitlines()
    assert "a.tsv: no header row names columns for ja and zh" in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--source", "ja", "--target", "ko"], "cannot be mined in ko"),
        (["--source", "ja", "--target", "klingonish"], "is not a language"),
        (["--source", "ja", "--target", "ja-JP"], "needs two languages"),
        ([*JA_ZH, "-o", "terms.pdf"], "terms.pdf"),
    ],
)
def test_a_mistake_is_named_before_anything_is_read(options, cause):
    with pytest.raises(UserError, match=cause):
        call_command("extract", SAMPLES / "parallel-text.tsv", *options)
    assert not Corpus.objects.exists()


def test_patents_with_no_translation_are_not_a_silent_success():
    with pytest.raises(UserError, match="nothing to mine"):
        call_command("extract", SAMPLES / "first-batch" / f"{JP}.xml", *JA_ZH)


def test_pictures_are_named_in_a_note_whether_an_archive_is_given_to_a_command_or_uploaded(corpus, tmp_path, capsys):
    archive = zipped({"a.tsv": table("", ("軸", "轴")).read(), "scan.png": "x", "__MACOSX/scan.png": "x"})
    (tmp_path / "in.zip").write_bytes(archive)
    for command in "inspect", "ingest":
        call_command(command, tmp_path / "in.zip", *JA_ZH)
        assert f"Note: Left out (a picture): {tmp_path}/in.zip/scan.png\n" in capsys.readouterr().err
    assert ingest(corpus, file("in.zip", archive))["notes"] == ["Left out (a picture): in.zip/scan.png"]
