"""What follows the reader's language, and what stays English."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from lexicon.formats.glossaries import FORMATS
from lexicon.formats.glossaries.vocabulary import state_named, usage_named
from lexicon.jobs.models import Job
from lexicon.messages import english, message
from lexicon.termbase import large_changes
from lexicon.termbase.entries.curation import write_entries
from lexicon.termbase.labels import REJECTION_REASONS, word
from lexicon.termbase.models import Decision
from tests.termbase.building import add, entry, last_change, pair
from tests.termbase.deciding import reject
from tests.termbase.exchange.importing import purge_from
from tests.termbase.pages import signed_in, url

RUN = message("Run %(run)s of %(corpus)s", run="3", corpus="特許")


def reading(user, language):
    client = signed_in(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def said(text, language):
    with translation.override(language):
        written = str(text)
    assert written != english(text)
    return written


def contents(data):
    """A workbook's properties hold the time."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps/")}


def test_every_export_is_the_same_in_any_language(lexicon, viewer):
    add(lexicon, entry("酸化", "氧化", ("酸化", "forbidden"), ("氧化作用", "deprecated"), field="Chemistry", note="n"))
    add(lexicon, entry("軸", "轴").with_state("proposed"))
    clients = [reading(viewer, language) for language in ("en", "ja", "zh-CN")]
    for name in FORMATS:
        files = [client.get(url("export"), {"format": name, "state": "all"}) for client in clients]
        first, *others = [(file["Content-Disposition"], contents(file.getvalue())) for file in files]
        assert others == [first, first], name


def test_the_api_stays_english(lexicon, curator):
    write_entries(lexicon, [entry("軸", "轴")], actor=None, origin=RUN)
    [old] = add(lexicon, entry("弁", "阀"))
    write_entries(lexicon, [entry("弁", ("阀", "forbidden"), id=old.id, version=old.version)], actor=None)
    reject(lexicon, pair("軸", "铀"), actor=curator, reason="Not a term")
    client, api = reading(curator, "ja"), "/api/v1/lexicons/acme"
    changes = client.get(f"{api}/changesets/").json()["results"]
    assert (changes[0]["reason"], changes[-1]["origin"]) == ("Not a term", "Run 3 of 特許")
    [difference] = client.get(f"{api}/entries/{old.id}/history/").json()["results"][0]["differences"]
    assert difference == {"what": "Usage", "term": "阀", "before": "preferred", "after": "forbidden"}
    file = SimpleUploadedFile("a.csv", "ja,zh\n軸,铀\n".encode())
    [item] = client.post(f"{api}/imports/preview/", {"file": file}).json()["items"]
    assert (item["place"], item["reason"]) == ("row 2", "“铀” is a new term in zh")


def test_what_is_written_in_one_language_is_read_in_another(lexicon, curator, monkeypatch):
    [old] = add(lexicon, entry("軸", "轴"))
    edit = write_entries(lexicon, [entry("軸", "铀", id=old.id, version=old.version)], actor=None)
    client = reading(curator, "ja")
    client.post(url("restore_entry", old.id), {"restored": old.version, "version": edit.number})
    reason = last_change(lexicon).reason
    assert english(reason) == "Restored the entry as it was after change 1"
    assert said(reason, "zh-hans") in reading(curator, "zh-CN").get(url("history")).text

    monkeypatch.setattr(large_changes, "MOST_AT_ONCE", 0)
    client.post(url("undo", 3), {"reason": ""})
    assert english(Job.objects.get().title) == "Undo change 3"


def test_a_ready_made_reason_is_translated_and_still_known_by_its_english(lexicon, reviewer):
    reject(lexicon, pair("軸", "铀"), actor=reviewer, reason="Too general")
    assert Decision.objects.get().reason == "Too general"
    assert said(REJECTION_REASONS["Too general"], "ja") in reading(reviewer, "ja").get(url("changeset", 1)).text


def test_the_history_is_searched_by_the_words_shown_and_not_by_how_they_are_stored(lexicon, viewer):
    write_entries(lexicon, [entry("軸", "轴")], actor=viewer, origin=RUN)
    write_entries(lexicon, [entry("弁", "阀")], actor=viewer, origin="codes.csv")
    client = reading(viewer, "ja")
    for query, numbers in ("run 3 of", [1]), ("特許", [1]), (said(RUN, "ja"), [1]), ("code", [2]), ("corpus", []):
        assert [one.number for one in client.get(url("history"), {"q": query}).context["page"]] == numbers, query


def test_a_purge_reaches_the_values_of_an_origin(lexicon):
    secret = "前記ゲート絶縁膜の上に新規な多層電極を形成する。"
    origin = message("Run %(run)s of %(corpus)s", run="3", corpus=secret)
    changeset = write_entries(lexicon, [entry("軸", "轴")], actor=None, origin=origin)
    purge_from(lexicon, secret)
    changeset.refresh_from_db()
    assert changeset.origin.code == origin.code and english(changeset.origin).startswith("Run 3 of [purged]")


@pytest.mark.parametrize("code", ["ja", "zh-hans"])
def test_the_words_of_the_pages_can_be_typed_into_a_sheet(code):
    """An error tells people which words to write."""
    for usage in "preferred", "admitted", "deprecated", "forbidden":
        assert usage_named(said(word(usage), code)) == usage
    for state in "proposed", "approved":
        assert state_named(said(word(state), code)) == state
