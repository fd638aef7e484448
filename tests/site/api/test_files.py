from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lexicon.access.tokens import create_token
from lexicon.jobs.models import Job
from lexicon.jobs.terminal import run_to_end
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import edit_entry
from lexicon.termbase.entries.entry import Entry, EntryTerm
from tests.corpora.building import add_pairs, make_corpus
from tests.formats.glossaries.files import archive
from tests.termbase.building import add, contents, entry
from tests.termbase.exchange.importing import purge_from

LANGUAGES = {"source_language": "ja", "target_language": "zh"}


def upload(name, text):
    return SimpleUploadedFile(name, text.encode())


def finished(call, started):
    run_to_end(Job.objects.get(pk=started.json()["id"]))
    return call("GET", started["Location"]).json()


def test_uploaded_text_is_mined_and_a_bad_file_is_reported(api, curator, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 100
    call = api(curator)
    corpus = call("POST", "corpora/", {"name": "sample", **LANGUAGES}, 201).json()
    assert call("GET", "corpora/").json()["results"] == [corpus]
    files = [upload("a.tsv", (settings.SAMPLES_DIR / "parallel-text.tsv").read_text()), upload("b.rtf", "{\\rtf1}")]
    job = finished(call, call("POST", f"corpora/{corpus['id']}/ingestions/", {"files": files}, 202, "multipart"))
    assert (job["state"], job["steps_done"]) == ("done", job["steps_known"])
    assert "b.rtf: it is an RTF file" in job["report"]["failures"][0]
    (best,) = call("GET", "candidates/", {"order": "score", "limit": 1}).json()["results"]
    evidence = call("GET", f"candidates/{best['id']}/").json()
    assert evidence["reasons"] and best["target_term"] in evidence["examples"][0]["target_text"]


def test_an_import_is_previewed_then_carried_out_by_a_job(api, lexicon, curator):
    add(lexicon, entry("基板", "基板"))
    call, glossary = api(curator), "ja,zh\n電極,电极\n基板,衬底\n"
    preview = call("POST", "imports/preview/", {"file": upload("a.csv", glossary)}, 200, "multipart").json()
    assert [(item["status"], item["title"]) for item in preview["items"]] == [
        ("conflicting", "基板 · 衬底"),
        ("new", "電極 · 电极"),
    ]
    started = call("POST", "imports/", {"file": upload("a.csv", glossary)}, 202, "multipart")
    assert call("POST", f"{started['Location']}cancel/", status=200).json()["state"] == "cancelled"
    assert call("GET", "jobs/", {"state": "cancelled"}).json()["count"] == 1
    assert contents(lexicon) == [["基板", "基板"]]
    assert finished(call, call("POST", f"{started['Location']}retry/", status=202))["report"]["new"] == 1
    assert contents(lexicon) == [["基板", "基板"], ["電極", "电极"]]


def test_an_unreadable_file_is_named(api, curator):
    answer = api(curator)("POST", "imports/preview/", {"file": upload("a.tbx", "<tbx><")}, 400, "multipart")
    assert answer.json()["detail"].startswith("a.tbx: ")


def test_an_export_takes_a_format_languages_and_a_moment(api, lexicon, viewer):
    add(lexicon, entry("基板", "衬底"))
    add(lexicon, entry("電極", "电极"))
    answer = api(viewer)("GET", "export/", {"format": "omegat", "language": ["zh", "ja"], "as_of": 1}, 200)
    lines = [line for line in answer.getvalue().decode().splitlines() if "\t" in line]
    assert ([line.split("\t")[:2] for line in lines], answer["Termloom-Entries"]) == ([["衬底", "基板"]], "1")


def test_segments_and_files_are_checked_alike(api, lexicon, viewer):
    (electrode,) = add(lexicon, entry("電極", "电极"))
    call = api(viewer, read_only=True)
    rows = [("電極を形成する。", ""), ("電極を形成する。", "形成电极。"), ("電極を形成する。", "形成端子。")]
    segments = [{"source_text": source, "target_text": target} for source, target in rows]
    (finding,) = call("POST", "check/segments/", {"segments": segments, **LANGUAGES}, 200).json()["findings"]
    assert [finding[key] for key in ("row", "kind", "expected", "entry", "source_spans")] == [
        *(3, "missing", ["电极"], electrode.id, [[0, 2]])
    ]
    table = upload("a.tsv", "ja\tzh\n" + "\n".join(map("\t".join, rows)))
    assert call("POST", "check/file/", {"file": table, **LANGUAGES}, 200, "multipart").json()["findings"] == [finding]


def test_a_preview_takes_a_package_and_lists_splits_and_removals(api, lexicon, curator):
    add(lexicon, entry("基板", "基板"))
    package = archive({"Termbases/terms.csv": "ja,zh\n基板,衬底、底板\n", "ja-JP/job.csv": "ja,zh\n軸,轴\n"})
    given = {"file": SimpleUploadedFile("job.sdlppx", package), "conflicts": "replace"}
    preview = api(curator)("POST", "imports/preview/", given, 200, "multipart").json()
    assert [item["removals"] for item in preview["items"]] == [["the term “基板”"]]
    assert [split["terms"] for split in preview["splits"]] == [["衬底", "底板"]]
    assert preview["warnings"] == ["ja-JP/job.csv was not read, since it is not among the package's termbases"]


@pytest.mark.parametrize("format", ["xlsx", "tbx", "multiterm-zip"])
def test_an_export_answers_304_until_what_it_would_hold_changes(client, lexicon, viewer, format):
    sentence = "この軸受は極めて特殊な形状を有する。"
    corpus = make_corpus(lexicon)
    add_pairs(corpus, [("軸受が回る。", "轴承旋转。")])
    document = corpus.documents.first()
    contexts = Context("軸受が回る。", document.number, origin=document.pk), Context(sentence)
    [bearing] = add(lexicon, Entry((EntryTerm("ja", "軸受", contexts=contexts), EntryTerm("zh", "轴承"))))
    headers = {"Authorization": f"Bearer {create_token(viewer, 'poller', read_only=True)}"}

    def poll():
        answer = client.get("/api/v1/lexicons/acme/export/", {"format": format}, headers=headers)
        headers["If-None-Match"] = answer["ETag"]
        return answer.status_code

    assert [poll(), poll()] == [200, 304]
    proposal = EntryTerm("zh", "轴受", state="proposed")
    edit_entry(lexicon, replace(bearing, terms=(*bearing.terms, proposal)), actor=None)
    assert poll() == 304
    lexicon.corpora.update(unpublished=True)
    assert [poll(), poll()] == [200, 304]
    purge_from(lexicon, sentence)
    assert [poll(), poll()] == [200, 304]
    add(lexicon, entry("電極", "电极"))
    assert poll() == 200
