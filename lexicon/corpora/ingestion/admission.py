"""Lets a job's documents into the corpus, one after another, so the result is the same whoever read them first."""

from django.db.models import QuerySet

from lexicon.corpora import former_documents, removal
from lexicon.corpora.alignment import duplicates
from lexicon.corpora.alignment.long_pairs import LONGEST_SIDE
from lexicon.corpora.families.grouping import apply_family_tables, regroup
from lexicon.corpora.ingestion import pieces
from lexicon.corpora.ingestion.identity import identify
from lexicon.corpora.models import Corpus, Document, FamilyKey, ListedMember, SentencePair
from lexicon.formats.files.notes import about
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep
from lexicon.messages import grouped, message

_DOCUMENTS_PER_STEP = 200
_LONG_PAIRS_NAMED = 100


@job_step("corpora.admit")
def admit(step: RunningStep, corpus_id: int) -> None:
    corpus = Corpus.objects.get(pk=corpus_id)
    waiting = corpus.documents.filter(job=step.job, state=Document.State.READ)
    if storing := pieces.storing_tasks(waiting):
        step.then(storing, [admit.task(corpus_id)])
        return
    # Sorted here, because the two databases collate text differently.
    order = sorted(waiting.values_list("number", "checksum", "pk"))
    documents = Document.objects.in_bulk([pk for _, _, pk in order[:_DOCUMENTS_PER_STEP]])
    in_order = [documents[pk] for _, _, pk in order[:_DOCUMENTS_PER_STEP]]
    _check_memories(step, corpus, [document for document in in_order if document.kind == Document.Kind.MEMORY])
    with step.commit():
        touched = {_admit(step, corpus, document) for document in in_order}
        former_documents.adopt(corpus, in_order)
        touched |= identify(corpus, [document for document in in_order if document.pk in touched])
        keys = FamilyKey.objects.filter(document__in=touched).values_list("key", flat=True)
        touched |= apply_family_tables(corpus, keys)
        if len(order) > _DOCUMENTS_PER_STEP:
            step.then([admit.task(corpus_id)])
        elif step.job.report.get("family_table_rows"):
            members = ListedMember.objects.filter(corpus=corpus).values_list("member", flat=True)
            touched |= apply_family_tables(corpus, members)
        regroup(corpus, touched)


def _check_memories(step: RunningStep, corpus: Corpus, memories: list[Document]) -> None:
    earlier: dict[str, int] = {}
    for document in memories:
        if document.checksum not in earlier and not _version_in(corpus.documents.ready(), document):
            alignment = document.source_alignments.get()
            duplicates.mark_repeats(alignment, earlier.values())
            earlier[document.checksum] = alignment.pk
            too_long = alignment.pairs.filter(standing=SentencePair.Standing.TOO_LONG).order_by("place")
            step.report(
                notes=[
                    message(
                        "%(name)s: pair %(place)s has over %(limit)s characters, cannot be cut, and is not mined",
                        name=document.number,
                        place=place,
                        limit=grouped(LONGEST_SIDE),
                    )
                    for place in too_long.values_list("place", flat=True).distinct()[:_LONG_PAIRS_NAMED]
                ]
            )


def _admit(step: RunningStep, corpus: Corpus, document: Document) -> int:
    """Returns the id of the document that now stands for this one."""
    present = _version_in(corpus.documents.ready(), document)
    if present and not _is_fuller(document, present):
        if present.checksum != document.checksum:
            note = message("is here already with other text; withdraw that to replace it")
            step.report(notes=[about(document.number, note)])
        step.report(already_present=1)
        _merge(document, into=present)
        return present.pk
    document.state = Document.State.READY
    document.unlinked = present.unlinked if present else False
    document.save(update_fields=["state", "unlinked"])
    if present:
        document.family = present.family
        document.save(update_fields=["family"])
        _merge(present, into=document)
    step.report(documents=1)
    return document.pk


def _version_in(documents: QuerySet[Document], document: Document) -> Document | None:
    if document.kind == Document.Kind.PATENT:
        return documents.filter(number=document.number, kind=document.kind).first()
    return documents.filter(checksum=document.checksum).first()


def _is_fuller(document: Document, present: Document) -> bool:
    """As when the text of a publication follows its bibliographic data."""
    if document.checksum == present.checksum:
        return False
    new, old = (set(one.sections.values_list("kind", "language")) for one in (document, present))
    return new > old or (document.has_text and not present.has_text)


def _merge(document: Document, *, into: Document) -> None:
    known = into.family_keys.values("key")
    document.family_keys.exclude(key__in=known).update(document=into)
    document.copies.update(document=into, first=False)
    removal.discard(into.corpus, [document.pk])
