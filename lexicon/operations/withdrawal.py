"""Taking documents, or a whole corpus, out again."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora import former_documents, removal
from lexicon.corpora.alignment.steps import translations_name
from lexicon.corpora.ingestion import originals
from lexicon.corpora.models import Corpus, Document
from lexicon.corpora.pipeline import withdrawal_stages
from lexicon.errors import UserError
from lexicon.inbox.ingestion import DELETION_STEP, start_change
from lexicon.inbox.models import Inbox
from lexicon.inbox.watching import stop_watching
from lexicon.jobs.models import Job
from lexicon.jobs.registry import job_step
from lexicon.jobs.steps import RunningStep, start_job
from lexicon.messages import grouped, message
from lexicon.mining.run_files import remove_files


def start_withdrawal(corpus: Corpus, documents: Sequence[Document], *, actor: User | None) -> Job:
    """Delete the documents and take their evidence out of the terms. Decisions and entries stay as they are."""
    if not documents or any(document.corpus_id != corpus.pk for document in documents):
        raise UserError(message("Name one or more documents of the corpus %(corpus)s.", corpus=corpus.name))
    work = withdrawal_stages(corpus, [document.pk for document in documents])
    names = {"document": documents[0], "corpus": corpus.name}
    title = message("Withdraw %(document)s from %(corpus)s", **names)
    if others := len(documents) - 1:
        title = message("Withdraw %(document)s and %(others)s more from %(corpus)s", others=grouped(others), **names)
    return start_change(corpus, kind="withdrawal", title=title, actor=actor, work=work)


def start_deletion(corpus: Corpus, *, actor: User | None) -> Job:
    if inbox := Inbox.objects.filter(corpus=corpus).first():
        stop_watching(inbox)
    stages = [[delete_corpus.task(corpus.pk)]]
    title = message("Delete the corpus %(corpus)s", corpus=corpus.name)
    return start_job(corpus.lexicon, kind="withdrawal", title=title, actor=actor, stages=stages, lock=corpus.lock)


@job_step(DELETION_STEP)
def delete_corpus(step: RunningStep, corpus_id: int) -> None:
    if corpus := Corpus.objects.filter(pk=corpus_id).first():
        removal.empty(corpus)
        originals.erase(corpus.originals.all())
        for run in corpus.runs.all():
            remove_files(run)
        default_storage.delete(translations_name(corpus_id))  # A cancelled ingestion may have left it.
        with step.commit():
            former_documents.outlive(corpus)
            corpus.delete()


@requires(Role.CURATOR)
def withdraw(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.ready(), corpus__lexicon=lexicon, pk=pk)
    ready = document.corpus.documents.ready()
    choices = {
        "family": ready.filter(family=document.family_id) if document.family_id else ready.none(),
        "batch": ready.filter(job=document.job_id) if document.job_id else ready.none(),
    }
    if request.method == "POST":
        with_it = choices.get(request.POST.get("extent", ""), ready.none()).exclude(pk=pk)
        return redirect(start_withdrawal(document.corpus, [document, *with_it], actor=request.user))
    sizes = {name: documents.count() for name, documents in choices.items()}
    return render(
        request, "operations/withdraw.html", {"document": document, "corpus": document.corpus, "sizes": sizes}
    )


@requires(Role.CURATOR)
def delete(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    mistyped = request.method == "POST" and request.POST.get("name", "").strip() != corpus.name.strip()
    if request.method == "POST" and not mistyped:
        return redirect(start_deletion(corpus, actor=request.user))
    return render(request, "operations/delete_corpus.html", {"corpus": corpus, "mistyped": mistyped})
