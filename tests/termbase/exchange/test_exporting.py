import csv
import io
import zipfile

import pytest
from django.core.management import call_command
from django.utils import timezone

from lexicon.errors import UserError
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import create_entry
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.subject_fields import change_field
from tests.corpora.building import make_corpus, mined
from tests.corpora.ingesting import purge
from tests.formats.glossaries.files import LOSSLESS
from tests.termbase.exchange.importing import exported, listed, take


def column(text, name):
    return [row[name] for row in csv.DictReader(io.StringIO(text))]


def test_an_export_can_be_narrowed_by_language_field_and_state(lexicon):
    take(lexicon, "ja,zh,en,field,state\n軸,轴,shaft,machines,\n膜,膜,film,optics,\n孔,孔,hole,,proposed\n")
    assert column(exported(lexicon), "ja") == ["軸", "膜"]
    assert column(exported(lexicon, state="all"), "ja") == ["軸", "膜", "孔"]
    assert column(exported(lexicon, state="proposed"), "ja") == ["孔"]
    assert column(exported(lexicon, fields=("optics",)), "ja") == ["膜"]
    assert exported(lexicon, format="omegat", languages=("English", "ja")).endswith("shaft\t軸\nfilm\t膜\n")
    with pytest.raises(UserError, match="there are: machines, optics"):
        exported(lexicon, fields=("optic",))


def test_an_export_can_be_of_a_release_or_a_time(lexicon):
    take(lexicon, "ja,zh\n基板,基板\n軸,轴\n")
    create_release(lexicon, "v1", actor=None)
    then = timezone.now().isoformat()
    take(lexicon, "ja,zh\n基板,衬底\n", conflicts="replace")
    assert (
        column(exported(lexicon, release="v1"), "zh") == column(exported(lexicon, as_of=then), "zh") == ["基板", "轴"]
    )
    assert column(exported(lexicon, changed_since="v1"), "zh") == ["衬底"]
    with pytest.raises(UserError, match="no release named 'v2'"):
        exported(lexicon, release="v2")


def test_the_first_lexicon_wins(lexicon, outsider):
    other = outsider.memberships.get().lexicon
    take(lexicon, "ja,zh\nセンサ,传感器\n")
    take(other, "ja,zh\nセンサー,感应器\n軸,轴\n")
    assert column(exported(lexicon, other), "zh") == ["传感器", "轴"]


@pytest.mark.parametrize("format", LOSSLESS)
def test_unpublished_and_purged_sentences_stay_out_of_exports_of_past_releases_too(lexicon, format):
    public, secret = make_corpus(lexicon), make_corpus(lexicon, "drafts", unpublished=True)
    contexts = mined("PUBLIC", "JP1", public), mined("UNPUBLISHED", "JP2", secret), Context("PURGED", "JP3")
    create_entry(lexicon, Entry((EntryTerm("ja", "基板", contexts=contexts),)), actor=None)
    create_release(lexicon, "v1", actor=None)
    purge(lexicon, "JP3")
    data = exported(lexicon, format=format, release="v1")
    data = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml") if format == "xlsx" else data
    text = data if isinstance(data, str) else data.decode("utf-16" if format == "multiterm" else "utf-8")
    assert [word in text for word in ("PUBLIC", "UNPUBLISHED", "PURGED")] == [True, False, False]


def test_the_commands_preview_import_and_export(lexicon, tmp_path, capsys):
    (source := tmp_path / "terms.txt").write_bytes("治具\t夹具\tjig\n".encode("gb18030"))
    arguments = ["import_terms", str(source), "--lexicon=acme", "--source=ja", "--target=zh", "--encoding=gbk"]
    call_command(*arguments, "--dry-run")
    assert "encoding gbk" in capsys.readouterr().out and listed(lexicon) == []
    call_command(*arguments)
    call_command("export_terms", "--lexicon=acme", "--format=tbx2008", "-o", str(output := tmp_path / "out.tbx"))
    assert "<tig><term>夹具</term><note>jig</note></tig>" in output.read_text()


def test_unreadable_rows_are_named_and_the_status_is_2(lexicon, tmp_path, capsys):
    (source := tmp_path / "terms.csv").write_text("ja,zh,usage\n軸,轴,\n孔,孔,maybe\n")
    with pytest.raises(SystemExit, match="2"):
        call_command("import_terms", str(source), "--lexicon=acme")
    assert "row 3: “maybe” is not a usage" in capsys.readouterr().err
    assert listed(lexicon) == ["軸 轴"]


def test_a_failed_export_leaves_an_earlier_file_as_it_was(lexicon, tmp_path):
    (output := tmp_path / "out.tbx").write_text("earlier")
    with pytest.raises(UserError, match="no entries"):
        call_command("export_terms", "--lexicon=acme", "-o", str(output))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_without_a_file_the_command_prints_the_first_rows(lexicon, capsys):
    take(lexicon, "ja,zh\n電極,电极\n")
    call_command("export_terms", "--lexicon=acme")
    assert capsys.readouterr().out.splitlines() == [
        "ja: 電極  zh: 电极",
        "1 entry in all, which -o would write to a file.",
    ]


def test_a_release_is_exported_by_a_fields_old_name_and_by_its_new_one(lexicon):
    take(lexicon, "ja,zh,field\n軸,轴,machines\n膜,膜,optics\n")
    create_release(lexicon, "v1", actor=None)
    change_field(lexicon.subject_fields.get(name="machines"), "mechanics", "", actor=None)
    for name in "machines", "mechanics":
        assert column(exported(lexicon, release="v1", fields=(name,)), "ja") == ["軸"]


def test_multiterm_xml_gets_its_definition_beside_it_but_not_over_anothers(lexicon, tmp_path, capsys):
    take(lexicon, "ja,zh\n軸,轴\n")
    (theirs := tmp_path / "theirs.xdt").write_text("<Output/>")
    for name in "ours", "ours", "theirs":
        call_command("export_terms", "--lexicon=acme", "-o", str(tmp_path / f"{name}.xml"))
    assert "<ItemText>Japanese</ItemText>" in (tmp_path / "ours.xdt").read_text()
    told = capsys.readouterr().out
    assert (theirs.read_text(), told.count("Wrote the termbase definition"), told.count("exists")) == (
        "<Output/>",
        2,
        1,
    )


def test_a_prompts_table_can_go_to_standard_output(lexicon, capsys):
    take(lexicon, "ja,zh\n軸,轴\n")
    call_command("export_terms", "--lexicon=acme", "--format=markdown")
    assert capsys.readouterr().out == "| ja | zh |\n| --- | --- |\n| 軸 | 轴 |\n"


def test_the_command_takes_the_termbases_of_a_folder_and_names_the_rest(lexicon, shared, capsys):
    call_command("import_terms", str(shared / "data/cat-tools"), "--lexicon=acme")
    told = capsys.readouterr()
    assert "34 added" in told.out and "tea-party.sdltm: not read" in told.err and ".xdt: not read" in told.err
