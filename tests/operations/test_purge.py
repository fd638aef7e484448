import pytest
import zstandard
from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import reverse

from lexicon.corpora.models import Purge
from lexicon.inbox.watching import take_files, watch
from lexicon.jobs.models import Job
from lexicon.operations.purge.steps import start_purge
from lexicon.review.models import Comment
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import remove_entries
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.large_changes import start_undo
from tests.corpora.building import make_corpus
from tests.corpora.ingesting import CN, JP, OTHER_CN, OTHER_JP, families, finish, ingest, publication, table
from tests.termbase.building import add

SENTENCE = "この金属膜をドライエッチングにより加工して、ゲート電極１２を得る。"
# Words that only the purged family has: from a sentence, a mined term and its translation.
SECRETS = ["ドライエッチング", "酸化物半導体層", "氧化物半导体层"]


def citing(text, document, corpus=None):
    return Entry((EntryTerm("ja", "ゲート電極", contexts=(Context(text, document, corpus),)), EntryTerm("zh", "栅极")))


def has_secret(value):
    data = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
    if data.startswith(zstandard.FRAME_HEADER):  # Mining's packed arrays.
        data = zstandard.decompress(data)
    return any(secret.encode(encoding) in data for secret in SECRETS for encoding in ("utf-8", "utf-32-le"))


def tables_with_a_secret():
    return {
        model.__name__
        for model in apps.get_models()
        if any(has_secret(value) for row in model._base_manager.values_list() for value in row)
    }


def files_with_a_secret(*folders):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path for path in files if has_secret(path.read_bytes())]


def test_a_purge_leaves_the_text_in_no_table_and_no_file_and_leaves_a_record(lexicon, settings):
    settings.INBOX_SETTLE_SECONDS = -1
    corpus, twin = make_corpus(lexicon), make_corpus(lexicon, "twin")
    inbox = watch(corpus, "weekly")
    for number in (JP, CN, OTHER_JP, OTHER_CN):
        (inbox.path / f"{number}.xml").write_bytes(publication(number).read())
    finish(take_files(inbox, actor=None))
    ingest(twin, JP)
    remove_entries(lexicon, add(lexicon, citing(SENTENCE, JP, corpus.pk)), actor=None, reason=f"See: {SENTENCE}")
    Comment.objects.create(lexicon=lexicon, source="ゲート電極", text=f"As in {SENTENCE}")
    finish(start_undo(lexicon.changesets.get(number=2), actor=None, reason=f"See: {SENTENCE}"))
    assert {"Section", "SentencePair", "Candidate", "Chunk", "Term", "Comment", "Step"} <= tables_with_a_secret()
    assert len(files_with_a_secret(settings.MEDIA_ROOT, settings.INBOX_ROOT)) >= 5

    call_command("purge", JP, "--family", "--lexicon", "acme", "--reason", "Filed by mistake")

    assert tables_with_a_secret() == set()
    assert files_with_a_secret(settings.MEDIA_ROOT, settings.INBOX_ROOT) == []
    assert (families(corpus), families(twin)) == ([[OTHER_CN, OTHER_JP]], [])
    assert list(Purge.objects.order_by("pk").values_list("corpus_name", "number", "reason")) == [
        ("patents", f"{CN}, {JP}", "Filed by mistake"),
        ("twin", JP, "Filed by mistake"),
    ]


def test_the_text_is_gone_from_the_sqlite_file_too(termloom, tmp_path):
    (tmp_path / "draft.tsv").write_bytes(table("", (SENTENCE, "通过干法蚀刻得到栅极电极12。")).read())
    termloom("ingest", tmp_path / "draft.tsv", "--corpus", "c", check=True)
    assert files_with_a_secret(termloom.home)
    termloom("purge", "draft.tsv", "--reason", "Unfiled", check=True)
    assert files_with_a_secret(termloom.home) == []


def test_contexts_of_a_document_that_was_withdrawn_long_ago_can_still_be_purged(lexicon):
    add(lexicon, citing(SENTENCE, "JP 2016-900101 A"))
    [job] = start_purge(lexicon, JP, actor=None, reason="Asked for by the client")
    assert finish(job)["quotations_erased"] == 1
    assert [term.contexts for entry in read_entries(lexicon) for term in entry.terms] == [(), ()]


def test_only_an_administrator_purges_and_only_after_seeing_what_would_go(client, lexicon, curator):
    corpus = make_corpus(lexicon)
    ingest(corpus, JP, CN)
    address, form = reverse("operations:purges", args=["acme"]), {"number": JP, "family": "on", "reason": "Unfiled"}
    client.force_login(curator)
    assert client.post(address, form | {"confirmed": ""}).status_code == 403
    with pytest.raises(PermissionDenied):
        start_purge(lexicon, JP, actor=curator, reason="Unfiled")
    client.force_login(User.objects.create_superuser("root"))
    assert CN in client.post(address, form).text
    assert not Purge.objects.exists()
    client.post(address, form | {"confirmed": ""})
    finish(Job.objects.first())
    assert families(corpus) == []
    client.force_login(curator)
    assert "<td>root</td><td>Unfiled</td>" in client.get(address).text
