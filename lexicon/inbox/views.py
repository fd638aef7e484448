from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import TooManyFilesSent
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora.lookup import document_numbered
from lexicon.corpora.models import Corpus, Document
from lexicon.errors import UserError
from lexicon.inbox import folder, watching
from lexicon.inbox.forms import UploadForm, WatchForm, schedule_of
from lexicon.inbox.ingestion import INGESTION, start_ingestion, start_linking, start_unlinking
from lexicon.inbox.models import Inbox
from lexicon.inbox.reports import Report
from lexicon.jobs.models import Job
from lexicon.mining.models import Run
from lexicon.web.components import paginate
from lexicon.web.uploads import uploaded_input

_FILES_SHOWN = 50


@requires(Role.CURATOR)
def overview(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    inboxes = {inbox.corpus_id: inbox for inbox in Inbox.objects.filter(corpus__lexicon=lexicon)}
    rows = [
        (corpus, inbox := inboxes.get(corpus.pk), inbox and schedule_of(inbox)[1])
        for corpus in lexicon.corpora.order_by("name")
    ]
    return render(request, "inbox/overview.html", {"rows": rows, **_reports(request, lexicon.jobs.all())})


@requires(Role.CURATOR)
def corpus_inbox(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    initial = WatchForm.initial_for(corpus, Inbox.objects.filter(corpus=corpus).first())
    form = WatchForm(request.POST, initial=initial) if request.method == "POST" else None
    if form and form.is_valid():
        try:
            inbox = watching.watch(corpus, form.cleaned_data["folder"], **form.timing())
        except UserError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Drop files in %(path)s.") % {"path": inbox.path})
            return redirect("inbox:corpus", lexicon.slug, pk)
    return _inbox_page(request, corpus, watch_form=form)


@requires(Role.CURATOR)
@require_POST
def upload(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        files = [uploaded_input(file, form.cleaned_data["encoding"]) for file in form.cleaned_data["uploads"]]
        try:
            return redirect(start_ingestion(corpus, files, actor=request.user))
        except UserError as error:
            form.add_error(None, str(error))
    return _inbox_page(request, corpus, upload_form=form)


@requires(Role.CURATOR)
@require_POST
def read_now(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    inbox = get_object_or_404(Inbox, corpus__lexicon=lexicon, corpus=pk)
    if job := watching.take_files(inbox, actor=request.user, again=True):
        return redirect(job)
    if not inbox.problem:
        seconds = settings.INBOX_SETTLE_SECONDS
        text = _("Nothing is ready. A file is read once it has lain unchanged for %(seconds)s seconds.")
        messages.info(request, text % {"seconds": seconds})
    return redirect("inbox:corpus", lexicon.slug, pk)


@requires(Role.CURATOR)
@require_POST
def stop_watching(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    watching.stop_watching(get_object_or_404(Inbox, corpus__lexicon=lexicon, corpus=pk))
    messages.success(request, _("The folder is no longer watched. Its files are still there."))
    return redirect("inbox:corpus", lexicon.slug, pk)


@requires(Role.CURATOR)
@require_POST
def link(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.ready(), corpus__lexicon=lexicon, pk=pk)
    number = request.POST.get("number", "").replace("\0", "")
    return _to_job(
        request,
        document,
        lambda: start_linking(document, document_numbered(document.corpus, number), actor=request.user),
    )


@requires(Role.CURATOR)
@require_POST
def unlink(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.ready(), corpus__lexicon=lexicon, pk=pk)
    return _to_job(request, document, lambda: start_unlinking(document, actor=request.user))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses too many files before any view is reached."""
    if not isinstance(exception, TooManyFilesSent):
        return defaults.bad_request(request, exception)
    context = {"most": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "back": request.path.removesuffix("upload/")}
    return HttpResponseBadRequest(render_to_string("inbox/too_many_files.html", context))


def _to_job(request: MemberRequest, document: Document, start: Callable[[], Job]) -> HttpResponse:
    try:
        return redirect(start())
    except UserError as error:
        messages.error(request, str(error))
        typed = f"?{urlencode({'number': request.POST['number']})}" if "number" in request.POST else ""
        return redirect((document.family or document).get_absolute_url() + typed)


def _inbox_page(
    request: MemberRequest, corpus: Corpus, watch_form: WatchForm | None = None, upload_form: UploadForm | None = None
) -> HttpResponse:
    inbox = Inbox.objects.filter(corpus=corpus).first()
    context = {
        "corpus": corpus,
        "inbox": inbox,
        "watch_form": watch_form or WatchForm(initial=WatchForm.initial_for(corpus, inbox)),
        "upload_form": upload_form or UploadForm(),
        "time_zone": settings.TIME_ZONE,
        **(_waiting(inbox) if inbox else {}),
        **_reports(request, corpus.lexicon.jobs.filter(lock=corpus.lock)),
    }
    return render(request, "inbox/corpus.html", context)


def _waiting(inbox: Inbox) -> dict[str, Any]:
    try:
        arrivals = folder.arrivals(inbox.path)
    except (OSError, UserError):
        return {"unseen": True}
    taken = {(file.key, file.modified): file.job for file in inbox.taken_files.select_related("job__lexicon")}
    files = [(one, taken.get((one.key, one.modified))) for one in arrivals[:_FILES_SHOWN]]
    return {"files": files, "more_files": len(arrivals) - len(files)}


def _reports(request: MemberRequest, jobs: QuerySet[Job]) -> dict[str, Any]:
    page = paginate(request, jobs.filter(kind=INGESTION).select_related("lexicon"), 20)
    runs = dict(Run.objects.published().filter(job__in=[job.pk for job in page]).values_list("job", "pk"))
    return {"page": page, "reports": [(Report(job), runs.get(job.pk)) for job in page]}
