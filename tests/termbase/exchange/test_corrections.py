"""A spreadsheet goes to a client and comes back."""

import re
from dataclasses import replace

import pytest

from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import create_entry, edit_entry, merge_entries, remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from tests.corpora.building import make_corpus, mined
from tests.termbase.exchange.importing import exported, listed, preview, purge_from, statuses, take

RICH = """ja,zh,usage,ja usage,ja note,ja context,field,definition,No.
歯車,齿轮,preferred,preferred,common,歯車が回る。,machines,A toothed wheel.,7
歯車,牙轮,admitted,,,,machines,,
軸,轴,,,,,,,8
"""


@pytest.fixture(params=["with checksums", "of release 0.1.0"])
def export(request, lexicon):
    pattern = r"\.[0-9a-f]{8}\b" if "0.1.0" in request.param else "$^"
    return lambda **selection: re.sub(pattern, "", exported(lexicon, **selection))


@pytest.fixture
def sheet(lexicon, export):
    take(lexicon, "ja,zh,note\n基板,基板,old\n電極,电极,\n")
    return export()


@pytest.fixture
def rich(lexicon, export):
    """The header, the two rows of 歯車, and that of 軸."""
    take(lexicon, RICH)
    return export().splitlines()


def removals(plan):
    return [str(removal) for item in plan.items for removal in item.removals]


def edit_first(lexicon):
    edit_entry(lexicon, replace(next(read_entries(lexicon)), definition="ours"), actor=None)


def test_a_corrected_term_changes_its_entry_once(lexicon, sheet):
    sheet = sheet.replace("基板,基板", "基板,衬底")
    assert statuses(preview(lexicon, sheet)) == ["changed", "same"]
    take(lexicon, sheet)
    assert listed(lexicon) == ["基板 衬底", "電極 电极"]
    assert next(read_entries(lexicon)).terms[1].note == "old"
    assert statuses(preview(lexicon, sheet)) == ["same", "same"]


def test_rows_can_be_added_and_cells_cleared_but_a_missing_row_removes_nothing(lexicon, sheet):
    header, first, _ = sheet.splitlines()
    take(lexicon, "\n".join([header, first.replace("old", ""), "基板,底板,forbidden", "軸,轴"]))
    assert listed(lexicon) == ["基板 基板 底板", "電極 电极", "軸 轴"]
    assert [(term.usage, term.note) for term in next(read_entries(lexicon)).terms[1:]] == [("", ""), ("forbidden", "")]


def test_edits_to_different_things_are_both_kept(lexicon, sheet):
    edit_first(lexicon)
    sheet = sheet.replace("基板,基板", "基板,衬底")
    assert statuses(preview(lexicon, sheet)) == ["changed", "same"]
    take(lexicon, sheet)
    assert (listed(lexicon)[0], next(read_entries(lexicon)).definition) == ("基板 衬底", "ours")


@pytest.mark.parametrize(
    ("conflicts", "result"), [("skip", ("基板", "ours")), ("merge", ("衬底", "ours")), ("replace", ("衬底", "theirs"))]
)
def test_edits_to_the_same_thing_are_a_conflict(lexicon, sheet, conflicts, result):
    take(lexicon, "ja,zh,note\n基板,基板,ours\n", conflicts="replace")
    sheet = sheet.replace("基板,基板", "基板,衬底").replace("old", "theirs")
    assert statuses(preview(lexicon, sheet, conflicts=conflicts)) == ["conflicting", "same"]
    take(lexicon, sheet, conflicts=conflicts)
    term = next(read_entries(lexicon)).terms[1]
    assert (term.text, term.note) == result


def test_a_corrected_spelling_does_not_inherit_a_later_ban(lexicon, sheet):
    take(lexicon, "ja,zh,usage\n基板,基板,forbidden\n", conflicts="replace")
    assert statuses(preview(lexicon, sheet.replace("基板,基板", "基板,衬底"))) == ["conflicting", "same"]


def test_a_row_that_the_client_left_alone_does_not_undo_a_later_change(lexicon, sheet):
    edit_first(lexicon)
    assert take(lexicon, sheet, conflicts="replace") is None


def test_an_edit_of_an_entry_removed_in_the_meantime_is_a_conflict(lexicon, sheet):
    remove_entries(lexicon, [next(read_entries(lexicon))], actor=None)
    sheet = sheet.replace("基板,基板", "基板,衬底")
    assert "removed after the export" in str(preview(lexicon, sheet).items[0].reason)
    assert take(lexicon, sheet) is None
    take(lexicon, sheet, conflicts="replace")
    assert listed(lexicon) == ["基板 衬底", "電極 电极"]


def test_what_the_sheet_never_showed_is_left_alone(lexicon, export):
    secret = mined("秘密の文", "JP1", make_corpus(lexicon, unpublished=True))
    terms = EntryTerm("ja", "基板", contexts=(secret, Context("公開の文"))), EntryTerm("zh", "基板")
    hidden = EntryTerm("zh", "底板", state="proposed"), EntryTerm("en", "substrate")
    before = create_entry(lexicon, Entry(terms + hidden, extras={"tbx": {"id": "c1"}}), actor=None)
    take(lexicon, export(languages=("ja", "zh")).replace("基板,基板", "基板,衬底"))
    assert next(read_entries(lexicon)) == replace(before, terms=(terms[0], EntryTerm("zh", "衬底"), *hidden))


def test_the_ids_of_another_lexicon_name_none_of_this_ones_entries(lexicon, sheet, outsider):
    other = outsider.memberships.get().lexicon
    take(other, "ja,zh\n軸,轴\n")
    take(other, sheet.replace("基板,基板", "基板,衬底"))
    assert listed(other) == ["軸 轴", "基板 衬底", "電極 电极"]
    assert listed(lexicon) == ["基板 基板", "電極 电极"]


@pytest.mark.parametrize(
    ("old", "new"), [("admitted", "不可"), ("admitted", "OK"), ("牙轮", "同上"), ("牙轮", "#N/A"), ("牙轮", "牙?")]
)
def test_a_row_that_cannot_be_read_leaves_its_entry_untouched(lexicon, rich, old, new):
    plan = preview(lexicon, "\n".join(rich).replace(old, new), conflicts="replace")
    assert (statuses(plan), str(plan.items[0].place), plan.writes) == (["unreadable", "same"], "row 3", [])


def test_entries_removed_or_merged_since_do_not_return(lexicon, export):
    take(lexicon, "ja,zh\n弁,阀\nばね,弹簧\nバネ部,弹簧部\n溝,沟\n")
    sheet = export()
    valve, *springs, _ = read_entries(lexicon)
    remove_entries(lexicon, [valve], actor=None)
    merge_entries(lexicon, springs, actor=None)
    changeset = take(lexicon, sheet.replace("沟", "槽"), conflicts="replace")
    assert (changeset.size, listed(lexicon)) == (1, ["ばね 弹簧 バネ部 弹簧部", "溝 槽"])
    take(lexicon, sheet.replace("沟", "槽").replace("弹簧部", "弹性部"))
    assert listed(lexicon) == ["ばね 弹簧 バネ部 弹性部", "溝 槽"]


def test_deleting_an_entrys_first_row_removes_only_its_translation(lexicon, rich):
    before = next(read_entries(lexicon))
    sheet = "\n".join([rich[0], *rich[2:]])
    assert removals(preview(lexicon, sheet)) == ["the term “齿轮”"]
    take(lexicon, sheet)
    assert next(read_entries(lexicon)) == replace(before, terms=(before.terms[0], before.terms[2]))


def test_a_cleared_cell_is_a_removal(lexicon, rich):
    sheet = "\n".join(rich).replace("A toothed wheel.", "").replace("歯車が回る。", "").replace("\n7,", "\n,")
    assert removals(preview(lexicon, sheet)) == [
        *("the definition “A toothed wheel.”", "the No. “7”", "a context in ja")
    ]


@pytest.mark.parametrize("at", [1, 4])
def test_a_copied_row_with_another_concept_typed_over_it_is_a_new_entry(lexicon, rich, at):
    rich.insert(at, rich[3].replace("軸,轴", "回転軸,旋转轴"))
    plan = preview(lexicon, "\n".join(rich))
    assert "other terms, so it is a new entry" in str(plan.warnings[0])
    take(lexicon, "\n".join(rich))
    assert listed(lexicon) == ["歯車 齿轮 牙轮", "軸 轴", "回転軸 旋转轴"]


def test_a_row_typed_over_in_place_is_a_new_entry_and_a_copy_with_one_new_term_a_synonym(lexicon, rich):
    take(lexicon, "\n".join([*rich[:3], rich[2].replace("歯車", "ギア"), rich[3].replace("軸,轴", "カム,凸轮")]))
    assert listed(lexicon) == ["歯車 齿轮 牙轮 ギア", "軸 轴", "カム 凸轮"]


def test_a_row_without_its_id_or_in_another_order_changes_nothing(lexicon, rich):
    assert (
        take(lexicon, "\n".join([rich[0], rich[2].rpartition(",")[0], rich[3], rich[1]]), conflicts="replace") is None
    )


def test_only_what_the_client_typed_is_split_into_synonyms(lexicon, export):
    take(lexicon, "ja,zh\n上側、下側,上侧\n", split_synonyms=False)
    take(lexicon, export().replace("上侧", "上侧、上方"))
    assert listed(lexicon) == ["上側、下側 上侧 上方"]


def test_a_kept_column_stays_one_although_its_header_has_gained_a_meaning(lexicon, export):
    terms = EntryTerm("ja", "軸"), EntryTerm("zh", "轴", extras={"table": {"No.": "1", "concept_domain": "x"}})
    create_entry(lexicon, Entry(terms), actor=None)
    take(lexicon, export().replace(",1,", ",2,"))
    [entry] = read_entries(lexicon)
    assert (entry.field, entry.extras, entry.terms[1].extras["table"]) == ("", {}, {"No.": "2", "concept_domain": "x"})


def test_a_column_added_for_a_language_that_was_not_sent_removes_nothing(lexicon):
    take(lexicon, "ja,zh,en\n軸,轴,shaft\n")
    header, row = exported(lexicon, languages=("ja", "zh")).splitlines()
    take(lexicon, f"{header},en\n{row},axle")
    assert listed(lexicon) == ["軸 轴 shaft axle"]


def test_purged_text_does_not_come_back(lexicon, export):
    sentence = "この軸受は極めて特殊な形状を有する。"
    take(lexicon, f"ja,zh,note,ja context\n軸受,轴承,See {sentence},{sentence}\n軸,轴,,軸が回る。\n")
    sheet = export()
    purge_from(lexicon, sentence)
    take(lexicon, sheet.replace("轴承", "轴承件"), conflicts="replace")
    assert listed(lexicon)[0] == "軸受 轴承件" and sentence not in exported(lexicon)


def test_a_second_lexicons_rows_are_not_carried_into_the_first(lexicon, outsider):
    other = outsider.memberships.get().lexicon
    take(lexicon, "ja,zh\n軸,轴\n")
    take(other, "ja,zh\n溝,槽\n軸、シャフト,轴杆\n")
    assert take(lexicon, exported(lexicon, other), conflicts="replace") is None


def test_an_id_that_excel_counted_up_removes_nothing(lexicon, rich):
    rich[2] = rich[2][:-1] + ("1" if rich[2].endswith("0") else "0")
    assert take(lexicon, "\n".join(rich), conflicts="replace") is None
