"""Rows as release 0.1.0 wrote them, through the data migrations. `tests/frozen` opens its real database."""

from importlib import import_module

from django.apps import apps

from lexicon.corpora.ingestion import originals
from lexicon.corpora.lookup import change_corpus
from lexicon.corpora.models import Document, Family, FamilyKey, Purge
from lexicon.jobs.registry import Task
from lexicon.jobs.steps import cancel_job, start_job
from lexicon.termbase.entries.curation import copy_entries
from lexicon.termbase.models import Term
from tests.corpora.building import add_pairs, make_corpus
from tests.corpora.ingesting import families, ingest, purge, table
from tests.corpora.test_identity import BY_PATH, FIRST, JA, SECOND
from tests.operations.purge.searching import cited, citing, places
from tests.termbase.building import add
from tests.termbase.entries.test_contexts import leaving

ORIGINS, IDENTITY, PIECES = (
    import_module(f"lexicon.corpora.migrations.{name}")
    for name in ("0003_origins", "0004_identity_and_purges", "0006_pieces_and_indexes")
)


def test_what_was_hidden_stays_hidden_and_what_was_exported_is_still_exported(lexicon, outsider):
    beta, public = outsider.memberships.get().lexicon, make_corpus(lexicon)
    drafts = make_corpus(lexicon, "drafts", unpublished=True)
    add_pairs(public, [("first", "")], number="memory.tmx")
    second = add_pairs(public, [("second", "")], number="memory.tmx")
    add_pairs(drafts, [], number="JP2")
    contexts = [("second", "memory.tmx", public.pk), ("withdrawn", "JP9", public.pk), ("typed", "memory.tmx", None)]
    contexts += [("secret", "JP2", drafts.pk), ("withdrawn secret", "JP8", drafts.pk), ("corpus deleted", "JP7", 999)]
    [entry] = add(lexicon, citing())
    copy_entries(lexicon, [entry.id], beta, actor=None)
    stored = [dict(zip(("text", "document", "corpus"), context, strict=True)) for context in contexts]
    Term.history.filter(language="ja").update(contexts=stored)

    ORIGINS.trace_contexts(apps, None)

    assert leaving(lexicon) == leaving(beta) == cited(beta) == ["second", "withdrawn", "typed"]
    assert len(cited(lexicon)) == 6
    assert Term.objects.get(lexicon=lexicon, language="ja").contexts[0]["origin"] == second.pk
    change_corpus(public, name="patents", unpublished=True)
    change_corpus(drafts, name="drafts", unpublished=False)
    assert leaving(lexicon) == cited(beta) == ["secret", "withdrawn secret"]


def test_cases_that_shared_a_family_for_their_names_are_parted(corpus):
    ingest(corpus, *FIRST)
    for file in SECOND:
        ingest(corpus, file)
    # Files that came one by one had only their name to join them.
    FamilyKey.objects.filter(document__number__startswith="case2", key__startswith="pair:").delete()
    shared = Family.objects.create(corpus=corpus, name=JA)
    for document in corpus.documents.all():
        Document.objects.filter(pk=document.pk).update(family=shared, number=document.number.rpartition("/")[2])
    corpus.families.exclude(pk=shared.pk).delete()
    corpus.documents.update(file_name="")
    pairs = corpus.pairs.count()

    IDENTITY.part_cases(apps, None)
    IDENTITY.name_by_path(apps, None)
    PIECES.fill_in(apps, None)

    assert corpus.documents.filter(file_name=JA).count() == 2
    assert (families(corpus), corpus.pairs.count()) == (BY_PATH, pairs)
    assert sorted(corpus.families.values_list("name", flat=True)) == [members[0] for members in BY_PATH]


def test_a_purge_that_was_stopped_while_it_mined_is_finished(lexicon, corpus):
    ingest(corpus, table("draft.tsv", ("秘密溶剤で洗浄する。", "用秘密溶剂清洗。")), mine=True)
    record = Purge.objects.create(lexicon=lexicon, number="draft.tsv", reason="Unfiled")
    arguments = {"numbers": ["draft.tsv"], "corpus_id": corpus.pk, "document_ids": [corpus.documents.get().pk]}
    stages = [[Task("purge.erase_quotations", arguments)]]
    record.job = start_job(lexicon, kind="purge", title=str(record), actor=None, stages=stages, lock=corpus.lock)
    record.save()
    cancel_job(record.job)
    corpus.documents.all().delete()
    originals.erase(corpus.originals.all())

    IDENTITY.restart_purges(apps, None)
    PIECES.fill_in(apps, None)

    assert "PhrasePair" in places("秘密")
    assert purge(lexicon, "draft.tsv").pk == record.pk
    assert places("秘密") == set()
