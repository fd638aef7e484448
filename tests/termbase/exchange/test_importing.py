import pytest
from django.core.files.base import ContentFile

from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS
from lexicon.jobs.terminal import run_to_end
from lexicon.termbase.entries.reading import latest_changeset, read_entries
from lexicon.termbase.exchange import uploads
from lexicon.termbase.exchange.importing import apply_import, start_import
from lexicon.termbase.exchange.matching import Comparison
from lexicon.termbase.exchange.planning import ImportOptions
from lexicon.termbase.history.undo import undo
from tests.formats.glossaries.files import LOSSLESS
from tests.termbase.exchange.importing import exported, listed, preview, statuses, take

RIVAL = "ja,zh\n基板,衬底\n治具,\n"
RICH = """ja,zh,usage,note,field,definition,Client
酸化,氧化,preferred,,chemistry,"gain of
oxygen",Acme
酸化,酸化,forbidden,false friend,chemistry,,
治具,,,,,,
"""


def test_a_rival_translation_is_previewed_and_overwrites_nothing(lexicon):
    take(lexicon, "ja,zh\n基板,基板\n")
    plan = preview(lexicon, RIVAL)
    assert statuses(plan) == ["conflicting", "new"]
    assert str(plan.items[0].reason) == "“衬底” is a new term in zh"
    assert listed(lexicon) == ["基板 基板"]
    apply_import(lexicon, plan, actor=None)
    assert listed(lexicon) == ["基板 基板", "治具"]


@pytest.mark.parametrize(
    ("conflicts", "result"),
    [
        ("skip", ["基板 基板", "治具"]),
        ("merge", ["基板 基板 衬底", "治具"]),
        ("separate", ["基板 基板", "基板 衬底", "治具"]),
        ("replace", ["基板 衬底", "治具"]),
    ],
)
def test_conflicts_are_settled_as_asked_and_a_second_import_changes_nothing(lexicon, conflicts, result):
    take(lexicon, "ja,zh\n基板,基板\n")
    take(lexicon, RIVAL, conflicts=conflicts)
    assert listed(lexicon) == result
    assert take(lexicon, RIVAL, conflicts=conflicts) is None
    assert latest_changeset(lexicon) == 2


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("ja,zh\nセンサー,传感器", "same"),
        ("ja-JP\nセンサ", "same"),
        ("ja,zh,en\nセンサ,传感器,sensor", "changed"),
        ("ja,zh,usage\nセンサ,感应器,forbidden", "changed"),
        ("ja,zh,definition\nセンサ,传感器,It senses.", "changed"),
        ("ja,zh,usage\nセンサ,传感器,forbidden", "conflicting"),
        ("ja,zh,note\nセンサ,传感器,another", "conflicting"),
        ("ja,zh\n検出器,传感器", "new"),
        ("ja,zh,field\nセンサ,感应器,cars", "new"),
        ("ja,zh-TW\nセンサ,感測器", "new"),
    ],
)
def test_how_a_row_stands_to_the_lexicon(lexicon, text, status):
    take(lexicon, "ja,zh,note,field\nセンサ,传感器,a note,optics\n")
    assert statuses(preview(lexicon, text)) == [status]


def test_an_import_is_one_changeset_that_can_be_undone(lexicon):
    take(lexicon, "ja,zh\n治具,\n")
    changeset = take(lexicon, "ja,zh\n治具,夹具\n電極,电极\n", name="folder/client.csv")
    assert (changeset.added, changeset.changed, changeset.origin) == (1, 1, "client.csv")
    undo(lexicon, changeset, actor=None)
    assert listed(lexicon) == ["治具"]


@pytest.mark.parametrize("format", [*LOSSLESS, "omegat"])
def test_importing_our_own_export_changes_nothing(lexicon, format):
    take(lexicon, RICH)
    assert set(statuses(preview(lexicon, exported(lexicon, format=format), "a" + FORMATS[format].suffix))) == {"same"}


@pytest.mark.parametrize("format", LOSSLESS)
def test_usage_survives_the_trip_to_another_lexicon(lexicon, outsider, format):
    other = outsider.memberships.get().lexicon
    take(lexicon, RICH)
    take(other, exported(lexicon, format=format), "a" + FORMATS[format].suffix)
    terms = next(read_entries(other)).terms_in("zh")
    assert [(term.text, term.usage) for term in terms] == [("氧化", "preferred"), ("酸化", "forbidden")]


def test_foreign_fields_survive_the_database_and_a_second_import_changes_nothing(lexicon, shared):
    data = (shared / "data/exchange/multiterm-xml/cls.xml").read_bytes()
    take(lexicon, data, "cls.xml")
    assert take(lexicon, data, "cls.xml") is None
    text = exported(lexicon, format="multiterm").decode("utf-16")
    assert '<xref Tlink="Source_Code:WintrobeClinHem_e">' in text and '<descrip type="Project">ZLG_2007' in text


def test_entries_are_approved_unless_the_file_the_caller_or_the_lexicon_says_otherwise(lexicon):
    take(lexicon, "ja,zh,state\n軸,轴,\n孔,孔,proposed\n")
    take(lexicon, "ja,zh\n溝,槽\n", proposed=True)
    lexicon.second_approval = True
    lexicon.save()
    take(lexicon, "ja,zh\n歯,齿\n")
    assert [entry.state for entry in read_entries(lexicon)] == ["approved", "proposed", "proposed", "proposed"]


def test_an_entry_past_a_limit_is_unreadable_and_the_rest_are_taken(lexicon):
    plan = preview(lexicon, f"ja,zh\n{'長' * 501},长\n軸,轴\n")
    assert statuses(plan) == ["unreadable", "new"]
    with pytest.raises(UserError, match=r"no entry could be read.*at most 500"):
        preview(lexicon, f"ja,zh\n{'長' * 501},长\n")


def test_two_imports_planned_side_by_side_do_not_add_an_entry_twice(lexicon):
    first, second = preview(lexicon, RIVAL), preview(lexicon, RIVAL)
    apply_import(lexicon, first, actor=None)
    with pytest.raises(UserError, match="Another import"):
        apply_import(lexicon, second, actor=None)
    assert listed(lexicon) == ["基板 衬底", "治具"]


def test_a_job_imports_an_upload_and_then_forgets_it(lexicon, curator):
    token = uploads.keep(lexicon, ContentFile("基板,衬底\n".encode("gb18030"), "../a.csv"))
    job = start_import(lexicon, token, "gb18030", ImportOptions(columns=("ja", "zh")), actor=curator)
    run_to_end(job)
    assert (listed(lexicon), job.report["new"]) == (["基板 衬底"], 1)
    with pytest.raises(uploads.Expired):
        uploads.kept(lexicon, token)


def test_a_subject_field_in_another_case_is_the_same_field(lexicon):
    take(lexicon, "ja,zh,field\n軸,轴,Machines\n")
    take(lexicon, "ja,zh,field\n孔,孔,MACHINES\n")
    assert [entry.field for entry in read_entries(lexicon)] == ["Machines", "Machines"]


def test_a_term_that_has_lost_characters_is_named_and_the_rest_are_taken(lexicon):
    plan = preview(lexicon, "de,en\nGeh?use,housing\nWelle,shaft\nGehÃ¤use,casing\nLager,bearing\nWarum?,Why?\n")
    assert statuses(plan) == ["unreadable", "new", "unreadable", "new", "new"]


def test_rows_that_share_a_source_term_are_each_compared_with_few_entries(lexicon, monkeypatch):
    def rows(translation):
        return "ja,zh,definition\n" + "".join(f"部材,{translation}{n % 2},sense {n}\n" for n in range(120))

    take(lexicon, rows("构件"))
    assert set(statuses(preview(lexicon, rows("构件")))) == {"same"}
    compared = []
    monkeypatch.setattr(Comparison, "is_related", lambda self: compared.append(self) or True)
    plan = preview(lexicon, rows("部件"))
    assert [item.existing.definition for item in plan.items] == [item.incoming.definition for item in plan.items]
    assert len(compared) < 120 * 10
