import hashlib
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import reverse

from extraction.languages.folding import compact_key
from lexicon.corpora.models import FormerDocument, Purge, Receipt
from lexicon.errors import UserError
from lexicon.inbox.watching import take_files, watch
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import Job, Step
from lexicon.jobs.running import run_step
from lexicon.jobs.steps import cancel_job
from lexicon.mining.models import Block, Change, Chunk, Run
from lexicon.operations.purge import steps
from lexicon.operations.purge.preview import Preview
from lexicon.operations.purge.targets import Target
from lexicon.operations.withdrawal import start_deletion, start_withdrawal
from lexicon.review.models import Comment
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.curation import copy_entries, edit_entry, merge_entries, remove_entries
from lexicon.termbase.entries.reading import read_entries
from lexicon.termbase.history.releases import create_release
from lexicon.termbase.history.undo import undo
from lexicon.termbase.large_changes import start_undo
from lexicon.termbase.models import Term
from lexicon.translation.models import Dismissal
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import CN, JP, OTHER_CN, OTHER_JP, families, finish, ingest, publication, purge, table
from tests.operations.purge.searching import cited, citing, drop, places
from tests.termbase.building import add, last_change
from tests.termbase.exchange.importing import exported, take

SENTENCE = "この金属膜をドライエッチングにより加工して、ゲート電極１２を得る。"
# Words that only the purged family has: from a sentence, a mined term and its translation.
SECRETS = ["ドライエッチング", "酸化物半導体層", "氧化物半导体层"]
DRAFT = "秘密の基板を新規な溶剤で洗浄してから、窒素雰囲気の中で一時間にわたって加熱する。"
BOILERPLATE = "本発明は上記の実施形態に限定されるものではない。"


def test_a_purge_leaves_the_text_in_no_table_and_no_file_and_leaves_a_record(lexicon, corpus, capsys):
    twin, inbox = make_corpus(lexicon, "twin"), watch(corpus, "weekly")
    drop(inbox.path, *map(publication, (JP, CN, OTHER_JP, OTHER_CN)))
    finish(take_files(inbox, actor=None))
    ingest(twin, JP)
    context = Context(SENTENCE, JP, origin=corpus.documents.get(number=JP).pk)
    remove_entries(lexicon, add(lexicon, citing(context)), actor=None, reason=f"See: {SENTENCE}")
    Comment.objects.create(lexicon=lexicon, source="ゲート電極", target=SECRETS[2], text=f"As in {SENTENCE}")
    Comment.objects.create(lexicon=lexicon, source=SECRETS[1], text="A term that no other document has")
    finish(start_undo(lexicon.changesets.get(number=2), actor=None, reason=f"See: {SENTENCE}"))
    everywhere = {"Section", "SentencePair", "Candidate", "Chunk", "Term", "Comment", "Step", "storage", "inbox"}
    assert everywhere <= places(*SECRETS)

    call_command("purge", JP, "--family", "--lexicon", "acme", "--reason", "Filed by mistake")

    assert "Purged. Documents: 3, files: 5, " in capsys.readouterr().out
    assert places(*SECRETS) == set()
    # Blocks hold the sentences as numbers.
    assert set(Block.objects.values_list("chunk", flat=True)) == set(Chunk.objects.values_list("pk", flat=True))
    assert (families(corpus), families(twin)) == ([[OTHER_CN, OTHER_JP]], [])
    assert Comment.objects.get().text == "As in [purged]。"
    record = Purge.objects.exclude(finished=None).values_list("corpus_name", "number", "reason").get()
    assert record == ("patents, twin", f"{CN}, {JP}", "Filed by mistake")
    assert not FormerDocument.objects.exclude(fingerprints=None) and not Receipt.objects.all()


def test_another_clients_own_text_is_untouched_however_alike(lexicon, corpus, beta):
    add_pairs(corpus, [("半導体装置", "Semiconductor device"), (DRAFT, "译文")], number="memory.tmx", kind="memory")
    theirs = citing((DRAFT, "memory.tmx"), definition="Semiconductor device with an insulated gate.", note=DRAFT)
    add(beta, theirs)
    add(lexicon, theirs)
    create_release(beta, "v1", actor=None)
    before = exported(beta, release="v1"), beta.changesets.count()
    purge(lexicon, "memory.tmx")
    assert (exported(beta, release="v1"), beta.changesets.count()) == before
    assert list(read_entries(lexicon)) == [citing(definition=theirs.definition, note="[purged]。")]


def test_what_was_copied_is_followed_through_edits_merges_and_further_copies(lexicon, corpus, beta, viewer):
    draft = add_pairs(corpus, [(DRAFT, "译文")], number="draft.tmx", kind="memory")
    contexts = Context("秘密の一", "draft.tmx", origin=draft.pk), ("秘密の二", "Draft.tmx"), ("公知の基板", "JP2")
    [stored] = add(lexicon, citing(*contexts, definition=f"See {DRAFT}", extras={"tbx": [{"example": DRAFT}]}))
    copy_entries(lexicon, [stored.id], beta, actor=None)
    [copy], [own] = list(read_entries(beta)), add(beta, citing(term="門電極"))
    merge_entries(beta, [own, copy], actor=None)
    gamma = type(lexicon).objects.create(name="Gamma", slug="gamma")
    copy_entries(beta, [own.id], gamma, actor=None)
    edited = edit_entry(lexicon, replace(stored, note="later"), actor=None, reason=f"As in {DRAFT}")

    purge(lexicon, "draft.tmx")

    assert places("秘密") == set()
    assert cited(lexicon, as_of=1) == cited(beta) == cited(gamma) == ["公知の基板"]
    record = last_change(lexicon)
    assert (record.kind, record.origin, record.reason) == ("purge", "draft.tmx", "Not yet filed")
    assert (last_change(beta).kind, last_change(beta).origin, last_change(beta).reason) == ("purge", "", "")
    with pytest.raises(UserError, match="cannot be undone"):
        undo(lexicon, record, actor=None)
    assert undo(lexicon, edited, actor=None).restored == 1
    assert next(read_entries(lexicon)).definition == "See [purged]。"


def test_boilerplate_that_a_survivor_has_stays_and_the_preview_lists_what_goes(lexicon, corpus, capsys):
    draft = add_pairs(corpus, [(DRAFT, "译文"), (BOILERPLATE, "套话")], number="JP2026000001A")
    other = add_pairs(corpus, [(BOILERPLATE, "套话")], number="JP2020000002A")
    mined = (Context(BOILERPLATE, one.number, origin=one.pk) for one in (draft, other))
    kept = ("別の公報の文。", "JP2026000001B2"), (BOILERPLATE, "")
    # Half a sentence, retyped with other punctuation and a line break.
    note = f"{BOILERPLATE} 例: 新規な溶剤で洗浄してから, 窒素雰囲気の\n中で一時間にわたって加熱する"
    [entry] = add(lexicon, citing(*mined, ("抜粋", "特開2026-1"), *kept, note=note))

    call_command("purge", "JP2026000001A", "--lexicon=acme", "--reason=x", "--dry-run")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == f"JP2026000001A in patents (id:{draft.pk})"
    assert sorted(line.split(": ")[1] for line in lines[1:-1]) == [
        f"Entry {entry.id}, {column}" for column in ("contexts", "contexts", "note")
    ]
    assert lines[-1].startswith("Stays: JP2020000002A has ")
    assert next(read_entries(lexicon)) == entry

    purge(lexicon, "JP2026000001A")
    [after] = read_entries(lexicon)
    assert [context.document for context in after.terms[0].contexts] == ["JP2020000002A", "JP2026000001B2", ""]
    assert after.note.startswith(BOILERPLATE) and after.note.endswith("[purged]") and "窒素" not in after.note


@pytest.mark.parametrize("name", ["JP2016900109A", "id:999", "-"])
def test_a_mistyped_number_is_an_error(lexicon, corpus, name):
    add_pairs(corpus, [], number=JP)
    add(lexicon, citing(("A sentence with no number", "")))
    with pytest.raises(UserError, match="has no document"):
        call_command("purge", "--lexicon=acme", "--reason=Unfiled", "--", name)
    assert not Purge.objects.exists()


def test_contexts_of_a_document_that_was_never_ingested_can_be_purged(lexicon):
    add(lexicon, citing((SENTENCE, "JP 2016-900101 A")))
    assert purge(lexicon, JP).erased["quotations"] == 1
    assert cited(lexicon) == []


@pytest.mark.parametrize("removal", ["withdrawal", "deletion"])
def test_a_document_that_has_left_its_corpus_is_purged_as_fully(lexicon, corpus, removal):
    inbox = watch(corpus, "weekly")
    drop(inbox.path, publication(JP), publication(CN))
    finish(take_files(inbox, actor=None))
    add(lexicon, citing(note=f"As in {SENTENCE}"))
    Comment.objects.create(lexicon=lexicon, source=SECRETS[1], text="Later")
    if removal == "deletion":
        finish(start_deletion(corpus, actor=None))
    else:
        finish(start_withdrawal(corpus, list(corpus.documents.all()), actor=None))
    assert {"Revision", "Comment", "inbox"} <= places(*SECRETS)
    purge(lexicon, "特開2016-900101", family=True)
    assert places(*SECRETS) == set()


@pytest.mark.parametrize(
    ("stopped_at", "cancelled"),
    [("mining.add_up", False), ("mining.tidy", True)],
)
def test_an_interrupted_purge_is_finished_by_running_it_again(lexicon, corpus, stopped_at, cancelled, capsys):
    pairs = [(f"秘密溶剤で基板{n}を洗浄する。", f"用秘密溶剂清洗基板{n}。") for n in range(4)]
    ingest(corpus, table("draft.tsv", *pairs), table("known.tsv", ("基板を洗浄する。", "清洗基板。")), mine=True)
    assert "PhrasePair" in places("秘密")
    _, job = steps.start_purge(Target.named(lexicon, ["draft.tsv"]), actor=None, reason="Unfiled")
    dispatch()
    while not Step.objects.due().filter(name=stopped_at).exists():
        run_step(Step.objects.due().first().pk)
    if cancelled:
        cancel_job(job)
    call_command("purge", "draft.tsv", "--lexicon=acme", "--reason=Unfiled")
    assert "Purged. Documents: 1, files: 1," in capsys.readouterr().out
    assert places("秘密") == set() and Purge.objects.get().finished


def test_a_purge_whose_mining_did_not_happen_does_not_say_purged(lexicon, corpus, monkeypatch):
    ingest(corpus, table("draft.tsv", ("秘密溶剤で洗浄する。", "用秘密溶剂清洗。")), mine=True)
    monkeypatch.setattr(steps, "mining_stages", lambda corpus: [])
    with pytest.raises(UserError, match="Not purged: the phrase table"):
        purge(lexicon, "draft.tsv")
    assert Purge.objects.get().finished is None


def test_the_search_covers_tables_that_the_erasure_does_not_know(lexicon, corpus):
    add_pairs(corpus, [(DRAFT, "译文")], number="draft.tmx", kind="memory")
    run = Run.objects.create(corpus=make_corpus(lexicon, "other"), method="wide")
    stray = Change.objects.create(run=run, kind="validated", source=DRAFT)
    with pytest.raises(UserError, match=f"Not purged.* Change {stray.pk}, source") as error:
        purge(lexicon, "draft.tmx")
    assert "秘密" not in str(error.value)
    stray.delete()
    assert purge(lexicon, "draft.tmx").finished


def test_a_document_that_comes_back_during_the_purge_goes_too(lexicon, corpus):
    ingest(corpus, table("draft.tsv", (DRAFT, "译文")))
    _, job = steps.start_purge(Target.named(lexicon, ["draft.tsv"]), actor=None, reason="Unfiled")
    ingest(make_corpus(lexicon, "later"), table("renamed.tsv", (DRAFT, "译文")))
    finish(job)
    assert places("秘密") == set()


def test_a_document_withdrawn_without_fingerprints_is_named_as_not_reached(lexicon, corpus):
    FormerDocument.objects.create(pk=-1, lexicon=lexicon, corpus=corpus, number="draft.tsv")
    add(lexicon, citing(Context(DRAFT, "draft.tsv", origin=-1), note=DRAFT))
    assert "ingest it again" in str(Preview.of(Target.named(lexicon, ["draft.tsv"])).out_of_reach[0])
    with pytest.raises(UserError, match=r"Not purged.*copies of draft\.tsv"):
        purge(lexicon, "draft.tsv")
    assert cited(lexicon) == []
    ingest(corpus, table("draft.tsv", (DRAFT, "译文")))
    purge(lexicon, "draft.tsv")
    assert places("秘密") == set()


def test_only_an_administrator_purges_and_only_after_seeing_what_would_go(client, lexicon, corpus, curator):
    ingest(corpus, JP, CN)
    add(lexicon, citing((f"<b>{SENTENCE}", JP)))
    address, form = reverse("operations:purges", args=["acme"]), {"number": JP, "family": "on", "reason": "Unfiled"}
    client.force_login(curator)
    assert client.post(address, form | {"confirmed": ""}).status_code == 403
    with pytest.raises(PermissionDenied):
        steps.start_purge(Target.named(lexicon, [JP]), actor=curator, reason="Unfiled")
    client.force_login(User.objects.create_superuser("root"))
    mistyped = client.post(address, form | {"number": "JP1", "confirmed": ""}).text
    assert "has no document JP1" in mistyped and 'value="Unfiled"' in mistyped
    preview = client.post(address, form).text
    assert CN in preview and f"&lt;b&gt;{SENTENCE}" in preview
    assert not Purge.objects.exists()
    client.post(address, form | {"confirmed": ""})
    finish(Job.objects.first())
    assert families(corpus) == []
    client.force_login(curator)
    assert "<td>root</td><td>Unfiled</td>" in client.get(address).text


def test_clusters_lose_the_words_that_only_the_document_had(lexicon, corpus):
    draft = add_pairs(corpus, [("極秘溶剤を含む電解液。", "含有极秘溶剂的电解液。")], number="JP1")
    add_pairs(corpus, [("正極と電解液。", "正极和电解液。")], number="JP2")
    run = corpus.clustering_runs.create()
    cluster = run.clusters.create(number=1, labels=[["ja", ["極秘溶剤", "電解液", "軸受鉄心"]], ["zh", ["极秘溶剂"]]])
    for first, second in (("極秘溶剤", "极秘溶剂"), ("電解液", "电解液")):
        run.word_pairs.create(first=first, second=second, similarity=1, document_count=1)
    finish(start_withdrawal(corpus, [draft], actor=None))
    purge(lexicon, "JP1")
    cluster.refresh_from_db()
    assert (cluster.labels, run.word_pairs.get().first) == ([["ja", ["電解液", "軸受鉄心"]]], "電解液")


def test_digests_and_keys_of_its_wording_go_too(lexicon, corpus):
    add_pairs(corpus, [(DRAFT, "译文")], number="JP1")
    add_pairs(corpus, [("公知の基板。", "译文")], number="JP2")
    for term in ("新規な溶剤", "基板"):
        digest = hashlib.sha256(compact_key(term).encode()).hexdigest()
        Dismissal.objects.create(lexicon=lexicon, source_digest=digest, source_length=len(term), target_length=0)
    take(lexicon, f"ja,読み,zh\n溶剤,{DRAFT},溶剂\n")
    assert Term.objects.filter(reading_key__contains="秘密").exists()
    purge(lexicon, "JP1")
    assert (places("秘密"), Dismissal.objects.get().source_length) == (set(), 2)
