"""A purge from start to end. Each step works from what is still there, so any of them can be run again.

Quotations and files go first. Then each corpus in turn has a job, under its lock, that withdraws the documents and
mines again. The last job searches for what is left, and rewrites the database's files.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lexicon.corpora import former_documents
from lexicon.corpora.fingerprints import Fingerprints
from lexicon.corpora.ingestion.originals import keep_receipts
from lexicon.corpora.models import Copy, Corpus, FormerDocument, Purge, Receipt
from lexicon.corpora.pipeline import withdrawal_stages
from lexicon.errors import UserError
from lexicon.inbox.ingestion import mining_stages
from lexicon.jobs.models import SEQUEL, Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, cancel_job, start_job
from lexicon.messages import clauses, grouped, message
from lexicon.mining.purging import forget_removed_text
from lexicon.operations.purge import files, tables, terms
from lexicon.operations.purge.compaction import compact
from lexicon.operations.purge.preview import shared_wording, unknown_wording
from lexicon.operations.purge.targets import Target
from lexicon.operations.purge.traces import Trace
from lexicon.operations.purge.wording import Wording
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.purging import record_purge

_PLACES_NAMED = 20
_NOTABLE_SHARE = 10


@transaction.atomic
def start_purge(target: Target, *, actor: User | None, reason: str) -> tuple[Purge, Job]:
    """An unfinished purge of the same documents is taken up again, under its own record."""
    if actor is not None and not actor.is_superuser:
        raise PermissionDenied(_("Only an administrator can purge."))
    if not (reason := clean_text(reason, message("A reason"))):
        raise UserError(message("A purge needs a reason, for the record."))
    unfinished = [
        purge
        for purge in target.lexicon.purges.filter(finished=None).order_by("pk")
        if target.ids.intersection(purge.document_ids) or set(target.cited_numbers) & set(purge.cited_numbers)
    ]
    for earlier in unfinished:
        with suppress(UserError):  # It has stopped already.
            if earlier.job:
                cancel_job(earlier.job)
    new = Purge(lexicon=target.lexicon, actor=actor, actor_name=actor_name(actor), reason=reason)
    purge = unfinished[0] if unfinished else new
    return purge, _start_job(purge, target, [], actor)


def _start_job(purge: Purge, target: Target, done: list[int], actor: User | None) -> Job:
    """For the first corpus that is not `done`."""
    purge.document_ids, purge.cited_numbers = sorted(target.ids), target.cited_numbers
    purge.number = ", ".join(target.numbers)
    purge.corpus_name = ", ".join(corpus.name for corpus in target.corpora)[:200]
    purge.save()
    waiting = [corpus for corpus in target.corpora if corpus.pk not in done]
    corpus = waiting[0] if waiting else None
    stages = [] if done else [[erase.task(purge.pk)]]
    if corpus:
        stages += [[remember.task(purge.pk)], *withdrawal_stages(corpus, purge.document_ids), *mining_stages(corpus)]
        stages += [[clear_runs.task(purge.pk, corpus.pk)]]
    stages += [[go_on.task(purge.pk, [*done, corpus.pk] if corpus else done)]]
    title = message("Purge of %(number)s", number=purge.number)
    if waiting[1:]:
        title = message(
            "Purge of %(number)s: the corpus %(corpus)s, with more to follow", number=purge.number, corpus=corpus
        )
    lock = corpus.lock if corpus else ""
    purge.job = start_job(target.lexicon, kind="purge", title=title, actor=actor, stages=stages, lock=lock)
    purge.save(update_fields=["job"])
    return purge.job


def _load(purge_id: int) -> tuple[Purge, Target]:
    purge = Purge.objects.get(pk=purge_id)
    return purge, Target.of(purge.lexicon, purge.document_ids, purge.cited_numbers)


@job_step("purge.erase")
def erase(step: RunningStep, purge_id: int) -> None:
    purge, target = _load(purge_id)
    keep_receipts(Copy.objects.filter(document__in=target.ids))
    wording = Wording(target)
    rows = chain(tables.quotations(wording), terms.dismissals(wording), terms.questions(wording))
    _erase(purge, rows, files.files(wording))
    files.erase_remains(purge.lexicon)  # Now too, since the search comes only after the mining.


def _erase(purge: Purge, rows: Iterable[Trace], stored: Iterable[Trace]) -> int:
    rows, stored = ([trace for trace in traces if trace.erase] for traces in (rows, stored))
    for trace in stored:
        assert trace.erase
        trace.erase()
    # At once, since a copied entry's later revisions are found through its first.
    with transaction.atomic():
        for trace in rows:
            assert trace.erase
            trace.erase()
        purge.refresh_from_db()  # Its reason may have quoted the document.
        lost = Counter(trace.lexicon_id or purge.lexicon_id for trace in set(rows))
        if not purge.erased:
            lost[purge.lexicon_id] += 0
        record_purge(purge.lexicon, lost, numbers=purge.number, actor=purge.actor, reason=purge.reason)
        purge.erased = {
            "documents": len(purge.document_ids),
            "files": purge.erased.get("files", 0) + len(stored),
            "quotations": purge.erased.get("quotations", 0) + lost.total(),
        }
        purge.save(update_fields=["erased"])
    return len(rows) + len(stored)


@job_step("purge.remember")
def remember(step: RunningStep, purge_id: int) -> None:
    """A withdrawal would remember only the documents that were read to their end."""
    purge, target = _load(purge_id)
    former_documents.remember(target.present.filter(pk__in=purge.document_ids))


@job_step("purge.clear_runs")
def clear_runs(step: RunningStep, purge_id: int, corpus_id: int) -> None:
    known = (former_documents.fingerprints_of(pk) for pk in _load(purge_id)[1].ids)
    parts = [one for one in known if one is not None]
    for corpus in Corpus.objects.filter(pk=corpus_id):
        # With no fingerprints, any term may be the document's.
        forget_removed_text(corpus, Fingerprints.union(parts).possibly_held if parts else set)


@job_step("purge.go_on")
def go_on(step: RunningStep, purge_id: int, done: list[int]) -> None:
    purge, target = _load(purge_id)
    # An ingestion that ran meanwhile may have brought a document back.
    done = sorted(set(done) - set(target.present.values_list("corpus", flat=True)))
    if all(corpus.pk in done for corpus in target.corpora):
        step.then([search.task(purge_id)], [compact_database.task(purge_id)])
        return
    with step.commit():
        step.report(**{SEQUEL: _start_job(purge, target, done, step.job.actor).pk})


@job_step("purge.search")
def search(step: RunningStep, purge_id: int) -> None:
    purge, target = _load(purge_id)
    wording = Wording(target)

    def look() -> tuple[list[Trace], list[Trace]]:
        remains = files.erase_remains(purge.lexicon)
        rows = [*tables.quotations(wording), *terms.dismissals(wording), *terms.terms(wording, mined_again=True)]
        return rows, [*remains, *files.files(wording)]

    rows, stored = look()
    if _erase(purge, rows, stored):
        rows, stored = look()
    present = [
        Trace(message("The document %(document)s in %(corpus)s", document=one, corpus=one.corpus))
        for one in _load(purge_id)[1].present
    ]
    if left := [*present, *stored, *rows, *tables.derived_text(wording), *unknown_wording(wording)]:
        with suppress(UserError):  # The next run compacts again, and these places have to be told first.
            compact()
        places = list(dict.fromkeys(trace.place for trace in left))
        raise UserError(
            message(
                "Not purged. All else is erased, but the text is still here: %(places)s. "
                "Places in all: %(total)s. See to each, and run the purge again.",
                places=clauses(places[:_PLACES_NAMED]),
                total=grouped(len(places)),
            )
        )
    with step.commit():
        step.report(notes=[shared_wording(*sharer) for sharer in wording.sharers if sharer[1] >= _NOTABLE_SHARE])
        # Even hashes would let somebody confirm a guess.
        FormerDocument.objects.filter(pk__in=target.ids).update(fingerprints=None, purged=True)
        Receipt.objects.filter(document_id__in=target.ids).delete()


@job_step("purge.compact")
def compact_database(step: RunningStep, purge_id: int) -> None:
    compact()
    purge = Purge.objects.get(pk=purge_id)
    with step.commit():
        for other in purge.lexicon.purges.filter(finished=None):
            if {*other.document_ids, *other.cited_numbers} <= {*purge.document_ids, *purge.cited_numbers}:
                Purge.objects.filter(pk=other.pk).update(finished=timezone.now())
        step.report(files_erased=purge.erased["files"], quotations_erased=purge.erased["quotations"])


@job_step("purge.restart")
def restart(step: RunningStep, purge_id: int) -> None:
    """What a migration left of a purge that Termloom 0.1.0 had not finished."""
    with step.commit():
        step.report(**{SEQUEL: _start_job(*_load(purge_id), [], step.job.actor).pk})
