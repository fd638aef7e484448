"""An administrator erases a confidential document's text from everywhere, and leaves a record of that."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet

from extraction.languages import split_sentences
from lexicon.access.models import Lexicon
from lexicon.corpora.ingestion import originals
from lexicon.corpora.lookup import documents_numbered
from lexicon.corpora.models import Corpus, Document, Original, Purge, Section, SentencePair
from lexicon.corpora.pipeline import withdrawal_stages
from lexicon.database import compact
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.inbox.folder import erase_copies
from lexicon.inbox.ingestion import mining_stages
from lexicon.inbox.models import Inbox
from lexicon.jobs.models import Job, Step
from lexicon.jobs.registry import Task, job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.mining.purging import forget_unattested
from lexicon.review.models import Comment, Flag
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.large_changes import job_lock
from lexicon.termbase.purging import Quotations, purge_citations


def start_purge(lexicon: Lexicon, number: str, *, actor: User | None, reason: str, family: bool = False) -> list[Job]:
    """A job for each corpus that holds the document. If none does any longer, what cites its number is still erased."""
    if actor is not None and not actor.is_superuser:
        raise PermissionDenied("Only an administrator can purge.")
    if not number.strip() or not reason.strip():
        raise UserError("A purge needs the document's number and a reason, for the record.")
    documents = documents_to_purge(lexicon, number, family=family)
    corpora: Sequence[Corpus | None] = list(dict.fromkeys(document.corpus for document in documents)) or [None]
    jobs = []
    for corpus in corpora:
        ours = [document for document in documents if document.corpus == corpus]
        numbers = sorted({document.number for document in ours}) or [number.strip()]
        with transaction.atomic():
            record = Purge.objects.create(
                lexicon=lexicon,
                corpus_name=corpus.name if corpus else "",
                number=", ".join(numbers),
                actor=actor,
                actor_name=actor_name(actor),
                reason=reason.strip(),
            )
            stages = _stages(record, numbers, corpus, [document.pk for document in ours])
            lock = corpus.lock if corpus else ""
            record.job = start_job(lexicon, kind="purge", title=str(record), actor=actor, stages=stages, lock=lock)
            record.save(update_fields=["job"])
        jobs.append(record.job)
    return jobs


def documents_to_purge(lexicon: Lexicon, number: str, *, family: bool) -> list[Document]:
    """Those with this number, and their copies under other names, in every corpus, whether fully read or not."""
    everything = Document.objects.filter(corpus__lexicon=lexicon).select_related("corpus").order_by("corpus", "pk")
    found = documents_numbered(everything, number)
    if family:
        found += everything.filter(family__in={document.family_id for document in found} - {None})
    twins = Q(checksum__in={document.checksum for document in found} - {""})
    return list(everything.filter(twins | Q(pk__in=[document.pk for document in found])))


def _stages(record: Purge, numbers: list[str], corpus: Corpus | None, document_ids: list[int]) -> list[list[Task]]:
    corpus_id = corpus.pk if corpus else None
    stages = [[erase_quotations.task(record.pk, numbers, corpus_id, document_ids)]]
    if corpus:
        stages += [*withdrawal_stages(corpus, document_ids), *mining_stages(corpus)]
    return [*stages, [erase_traces.task(corpus_id)]]


@job_step("purge.erase_quotations", "Erasing quotations and originals")
def erase_quotations(
    step: RunningStep, purge_id: int, numbers: list[str], corpus_id: int | None, document_ids: list[int]
) -> None:
    """This comes first, while the sentences are still there to be looked for."""
    from lexicon.topics.purging import forget_document

    record = Purge.objects.get(pk=purge_id)
    documents = Document.objects.filter(pk__in=document_ids)
    sentences = set(_sentences(documents))
    quotations = Quotations(sentences)
    for document in documents:
        forget_document(document)
    erased = {
        "documents": len(documents),
        "files": _erase_files(record.lexicon, Original.objects.filter(copies__document__in=documents).distinct()),
        "quotations": purge_citations(
            record.lexicon, numbers, sentences, corpus=corpus_id, actor=record.actor, reason=record.reason
        )
        + _scrub_remarks(record.lexicon, quotations.scrub),
    }
    with step.commit():
        Purge.objects.filter(pk=purge_id).update(erased=erased, reason=quotations.scrub(record.reason))
        step.report(files_erased=erased["files"], quotations_erased=erased["quotations"])


def _sentences(documents: QuerySet[Document]) -> Iterator[str]:
    for section in Section.objects.filter(document__in=documents):
        yield from section.text.split("\n")
        yield from split_sentences(section.text, section.language)
    for side in ("source", "target"):
        yield from SentencePair.objects.filter(**{f"alignment__{side}_document__in": documents}).values_list(
            side, flat=True
        )


def _erase_files(lexicon: Lexicon, stored: QuerySet[Original]) -> int:
    """An archive or a weekly file goes whole. The other documents that were read from it stay."""
    names = [name for name in stored.values_list("stored_as", flat=True) if default_storage.exists(name)]
    checksums = {Input(name, partial(default_storage.open, name)).checksum() for name in names}
    sizes = set(map(default_storage.size, names))
    inboxes = Inbox.objects.filter(corpus__lexicon=lexicon)
    return sum(erase_copies(inbox.path, checksums, sizes) for inbox in inboxes) + originals.erase(stored)


def _scrub_remarks(lexicon: Lexicon, scrub: Callable[[Any], Any]) -> int:
    changed = 0
    for rows, column in (
        (Comment.objects.filter(lexicon=lexicon), "text"),
        (Flag.objects.filter(lexicon=lexicon), "note"),
        # These steps keep the reason, and any note, that their change was started with.
        (Step.objects.filter(job__lexicon=lexicon, job__lock=job_lock(lexicon)), "arguments"),
    ):
        for pk, text in list(rows.values_list("pk", column)):
            if (scrubbed := scrub(text)) != text:
                changed += rows.filter(pk=pk).update(**{column: scrubbed})
    return changed


@job_step("purge.erase_traces", "Erasing the last traces")
def erase_traces(step: RunningStep, corpus_id: int | None) -> None:
    for corpus in Corpus.objects.filter(pk=corpus_id or 0):
        forget_unattested(corpus)
    compact()
