import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from lexicon.corpora.ingestion.originals import file_of, receive
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.inbox import ingestion
from lexicon.inbox.watching import stop_watching, take_files, watch
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import finish, ingest, purge, table, text_file
from tests.formats.pdf.printing import column, filled, pdf
from tests.operations.purge.searching import drop, places, zipped

PAIRS = [
    (f"秘密の溶剤で第{n}の基板を洗浄してから乾燥させる。", f"用秘密溶剂清洗第{n}基板之后使其干燥。") for n in "一二三四"
]
DRAFT, KNOWN = table("draft.tsv", *PAIRS), table("known.tsv", ("公知の軸受を備える。", "具备公知的轴承。"))


@pytest.fixture
def inbox(corpus, monkeypatch):
    monkeypatch.setattr(ingestion, "mining_stages", lambda *_, **__: [])
    return watch(corpus, "weekly")


def send(inbox, *files):
    drop(inbox.path, *files)
    finish(take_files(inbox, actor=None))


def left_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_copies_go_however_they_were_named_packed_or_saved_and_also_from_an_unwatched_folder(lexicon, inbox):
    send(inbox, DRAFT, KNOWN)
    send(inbox, Input.from_bytes("renamed.tsv", DRAFT.read()))
    send(inbox, zipped("again.zip", DRAFT, text_file("broken.xml", "<")))
    drop(inbox.path, text_file("waiting.tsv.part", DRAFT.text(), "utf-16"), zipped("waiting.zip", DRAFT))
    drop(inbox.path / "set-aside", Input.from_bytes("printed.pdf", pdf(column(filled(*(ja for ja, _ in PAIRS))))))
    assert "again.zip.reason.txt" in left_in(inbox.path)
    stop_watching(inbox)
    purge(lexicon, "draft.tsv")
    assert (places("秘密"), left_in(inbox.path)) == (set(), ["known.tsv"])


def test_the_other_documents_of_an_archive_keep_their_originals(lexicon, corpus):
    ingest(corpus, zipped("week.zip", DRAFT, KNOWN))
    purge(lexicon, "draft.tsv")
    assert places("秘密") == set()
    assert file_of(corpus.documents.get().copies.get()).read() == KNOWN.read()


def test_another_clients_copy_of_the_same_file_stays(lexicon, inbox, beta):
    theirs = watch(make_corpus(beta), "weekly")
    send(inbox, DRAFT)
    send(theirs, DRAFT)
    purge(lexicon, "draft.tsv")
    assert (left_in(inbox.path), left_in(theirs.path)) == ([], ["draft.tsv"])
    assert file_of(theirs.corpus.documents.get().copies.get()).read() == DRAFT.read()


@pytest.mark.parametrize(
    "file",
    [text_file("letter.txt", f"拝啓 {PAIRS[0][0]} 敬具"), zipped("letter.zip", DRAFT, table("new.tsv", ("軸", "轴")))],
)
def test_an_unread_file_that_holds_more_than_the_document_is_named_and_not_erased(lexicon, inbox, file):
    send(inbox, DRAFT)
    drop(inbox.path, file)
    with pytest.raises(UserError, match=f"Not purged.* The inbox file acme/weekly/{file.name}"):
        purge(lexicon, "draft.tsv")
    assert (places("秘密"), left_in(inbox.path)) == ({"inbox"}, [file.name])
    (inbox.path / file.name).unlink()
    assert purge(lexicon, "draft.tsv").finished


def test_a_host_that_does_not_see_a_watched_folder_does_not_say_purged(lexicon, inbox, settings, tmp_path):
    send(inbox, DRAFT)
    root, settings.INBOX_ROOT = settings.INBOX_ROOT, tmp_path
    with pytest.raises(UserError, match=r"Not purged.* The watched folder acme/weekly"):
        purge(lexicon, "draft.tsv")
    settings.INBOX_ROOT = root
    assert purge(lexicon, "draft.tsv").finished and left_in(inbox.path) == []


def test_what_a_terminated_backup_a_killed_writer_an_upload_and_a_failed_job_left_is_erased(lexicon, corpus, settings):
    ingest(corpus, DRAFT)
    (settings.MEDIA_ROOT / ".held").mkdir()
    drop(settings.MEDIA_ROOT / ".drafts", DRAFT)
    default_storage.save(f"imports/{lexicon.pk}/token", ContentFile(f"ja,context\n基板,{PAIRS[0][0]}\n".encode()))
    receive(corpus, [text_file("never-read.tsv", DRAFT.text(), "utf-16")])
    purge(lexicon, "draft.tsv")
    assert left_in(settings.MEDIA_ROOT) == []
