import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from lexicon.errors import UserError
from lexicon.formats.records import SegmentPair
from lexicon.termbase.models import Concept, Term
from lexicon.translation.check.checking import check_pairs
from lexicon.translation.check.dismissals import dismiss, dismissals_from
from lexicon.translation.check.switches import set_checked
from lexicon.translation.models import Dismissal
from tests.termbase.exchange.importing import take

BRIDGE = "The bridge is long.", "Der Steg ist lang."
OTHER_BRIDGES = ("A bridge is fitted.", "Ein Steg ist montiert."), ("A bridge is fitted.", "Ein Arm ist montiert.")
TABLE = "en\tde\nThe bridge is 5 mm long.\tDer Steg ist 5 cm lang.\n"


@pytest.fixture(autouse=True)
def _terms(lexicon):
    take(lexicon, "en,de,usage\nbridge,Brücke,\nbridge,Viadukt,forbidden\nbridge circuit,Brückenschaltung,\n")


def report(lexicon, *pairs, **options):
    return check_pairs([lexicon], [SegmentPair(row, *pair) for row, pair in enumerate(pairs, 1)], "en", "de", **options)


def rows(lexicon, *pairs):
    return [one.pair.row for one in report(lexicon, *pairs).findings]


def post(client, **more):
    file = SimpleUploadedFile("job.tsv", TABLE.encode())
    return client.post("/l/acme/check/", {"file": file, "source": "en", "target": "de", **more})


def marks(response):
    return {finding.kind: mark for one in response.context["segments"] for finding, _, mark in one["findings"]}


def test_a_dismissal_holds_for_that_pair_of_wordings_in_that_lexicon(lexicon, outsider):
    percent = "a share of 5 %", "ein Anteil von 5 Gew.-%"
    dismiss(lexicon, report(lexicon, percent).findings[0], actor=None)
    checked = report(lexicon, ("5% of it", "5 Gew.-% davon"), ("5 % of it", "5 Vol.-% davon"))
    assert ([one.pair.row for one in checked.findings], len(checked.dismissed)) == ([2], 1)
    assert rows(outsider.memberships.get().lexicon, percent) == [1]


def test_a_missing_term_is_dismissed_for_its_segment_or_for_the_words_that_are_named(lexicon):
    [finding] = report(lexicon, BRIDGE).findings
    dismiss(lexicon, finding, actor=None)
    assert rows(lexicon, BRIDGE, *OTHER_BRIDGES) == [2, 3]
    dismiss(lexicon, finding, wording="steg", actor=None)
    assert rows(lexicon, BRIDGE, *OTHER_BRIDGES) == [3]
    with pytest.raises(UserError, match="stand in the translation"):
        dismiss(lexicon, finding, wording="Arm", actor=None)


def test_a_dismissal_stores_no_text_and_a_purge_finds_it_too(lexicon):
    dismiss(lexicon, report(lexicon, BRIDGE).findings[0], wording="Steg", actor=None)
    stored = str(Dismissal.objects.values().get()).lower()
    assert "steg" not in stored and "bridge" not in stored

    def secret(sentence, sparing=()):
        return list(dismissals_from(lexicon, [sentence], lambda hashes: hashes[:0], sparing).values())

    assert secret("Ein Arm ist montiert.") == secret("Ein Steg ist montiert.", ["Der Steg"]) == []
    assert secret("Ein STEG ist montiert.") == [True]


def test_an_unchecked_entry_gives_no_finding_and_still_hides_the_terms_inside_it(lexicon):
    pairs = ("The bridge circuit is new.", "Die Messschaltung ist neu."), BRIDGE, ("a bridge", "ein Viadukt")
    circuit, bridge = (
        Concept.objects.get(pk=Term.objects.get(text=text).concept_id) for text in ("bridge circuit", "bridge")
    )
    set_checked(circuit, False, actor=None)
    assert rows(lexicon, *pairs) == [2, 3]
    set_checked(bridge, False, actor=None)
    set_checked(circuit, True, actor=None)
    assert rows(lexicon, *pairs) == [1]


def test_a_kind_is_switched_off_for_one_run_or_by_a_curator_for_all(client, lexicon, curator, tmp_path, capsys):
    (path := tmp_path / "job.tsv").write_text(TABLE)
    arguments = ["check_terms", str(path), "--lexicon=acme", "--source=en", "--target=de", "--skip=unit"]
    with pytest.raises(SystemExit, match="1"):
        call_command(*arguments)
    assert "Findings: 1 missing. Switched off: unit." in capsys.readouterr().out
    client.force_login(curator)
    offered = client.get("/l/acme/check/settings/").context["form"].initial["checked"]
    client.post("/l/acme/check/settings/", {"save": "", "checked": [kind for kind in offered if kind != "missing"]})
    call_command(*arguments)
    assert list(marks(post(client))) == ["unit"]


def test_the_command_needs_no_lexicon(tmp_path, capsys):
    (path := tmp_path / "job.tsv").write_text(TABLE)
    with pytest.raises(SystemExit, match="1"):
        call_command("check_terms", str(path), "--source=en", "--target=de")
    printed = capsys.readouterr()
    assert "5 mm has become 5 cm" in printed.out and "no terms are checked" in printed.err


def test_a_viewer_dismisses_for_one_run_and_changes_nothing_stored(client, viewer):
    client.force_login(viewer)
    mark = marks(post(client))["unit"]
    assert list(marks(post(client, dismiss=mark))) == ["missing"]
    assert "5 cm" not in post(client, dismissed=mark, table="csv").getvalue().decode().split("The bridge")[0]
    assert (
        len(marks(post(client, dismissed=mark, restore=mark)))
        == len(marks(post(client, dismissed=mark, start="")))
        == 2
    )
    for button in "dismiss_for_good", "restore_for_good", "uncheck":
        assert post(client, **{button: mark if button == "dismiss_for_good" else 1}).status_code == 403


def test_a_curator_leaves_an_entry_out_from_a_finding_and_takes_it_back(client, curator):
    client.force_login(curator)
    entry = Term.objects.get(text="bridge").concept_id
    assert list(marks(post(client, uncheck=entry))) == ["unit"]
    assert "Brücke" in client.get("/l/acme/check/settings/").text
    client.post(f"/l/acme/check/entries/{entry}/")
    assert len(marks(post(client))) == 2


def test_an_added_number_is_dismissed_for_its_own_source_alone(lexicon):
    added = "The pin is long.", "Der Stift ist 5 mm lang."
    dismiss(lexicon, report(lexicon, added).findings[0], actor=None)
    assert rows(lexicon, added, ("The arm is long.", "Der Arm ist 5 mm lang.")) == [2]
