from django.contrib import messages
from django.db.models import Q
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.corpora.models import Corpus
from lexicon.errors import UserError
from lexicon.messages import listed
from lexicon.termbase.views.common import errors_on
from lexicon.topics import runs
from lexicon.topics.clustering.words import written_words
from lexicon.topics.clusters import Sized, current_run, finished_runs, with_sizes
from lexicon.topics.forms import METHOD_NAMES, ClusterForm, PairFilter, RunForm, ScheduleForm
from lexicon.topics.models import Cluster, Run, Schedule
from lexicon.topics.pipeline import active_job, return_to, schedule_clustering, start_clustering
from lexicon.web.components import Chart, paginate
from lexicon.web.templatetags.ui import language_name

_CLUSTERS_PER_PAGE = 30
_RUNS_SHOWN = 20
_LONGEST_CHART_LABEL = 32


@requires(Role.VIEWER)
def clusters(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    corpora = list(lexicon.corpora.order_by("name"))
    if not corpora and "corpus" not in request.GET:
        return render(request, "topics/clusters.html")
    if "corpus" in request.GET:
        corpus = next((one for one in corpora if str(one.pk) == request.GET["corpus"]), None)
        if corpus is None:
            raise Http404
    else:
        latest = finished_runs(lexicon).first()
        corpus = latest.corpus if latest else corpora[0]
    return _overview(request, corpus, current_run(corpus))


@requires(Role.VIEWER)
def run(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    shown = get_object_or_404(finished_runs(lexicon), pk=pk)
    return _overview(request, shown.corpus, shown)


def _overview(request: MemberRequest, corpus: Corpus, shown: Run | None, **refused: Form) -> HttpResponse:
    ordered = Cluster.objects.filter(run=shown).select_related("field").order_by("number")
    page = paginate(request, ordered, _CLUSTERS_PER_PAGE)
    rows = with_sizes(page)
    history = finished_runs(corpus.lexicon).filter(corpus=corpus)
    cron = Schedule.objects.filter(corpus=corpus).values_list("cron", flat=True).first()
    context = {
        "corpora": corpus.lexicon.corpora.order_by("name"),
        "corpus": corpus,
        "run": shown,
        "method": _method(shown) if shown else "",
        "page": page,
        "rows": rows,
        "chart": _chart(rows),
        "history": [(one, _method(one)) for one in history[:_RUNS_SHOWN]],
        "job": active_job(corpus),
        "form": RunForm(),
        "schedule_form": ScheduleForm(initial={"cron": cron}),
    }
    return render(request, "topics/clusters.html", context | refused)


def _method(shown: Run) -> str:
    method, options = shown.options.get("method", "graph"), shown.options
    if method == "graph":
        return _("Graph with a sentence encoder") if options.get("model") else str(METHOD_NAMES[method])
    thresholds = ("alpha", "beta", "sigma") if method == "star" else ("alpha", "beta")
    values = listed(f"{name} {options[name]:g}" for name in thresholds)
    return _("%(method)s (%(thresholds)s)") % {"method": METHOD_NAMES[method], "thresholds": values}


def _chart(rows: list[Sized]) -> Chart:
    languages = sorted({language for row in rows for language in row.mix})
    names = [str(row.cluster) for row in rows]
    return Chart(
        _("Documents by cluster and language"),
        "bar",
        [name if len(name) <= _LONGEST_CHART_LABEL else name[: _LONGEST_CHART_LABEL - 1] + "…" for name in names],
        {language_name(language): [row.mix.get(language, 0) for row in rows] for language in languages},
        stacked=True,
        horizontal=True,
    )


def _corpus_page(corpus: Corpus) -> str:
    return f"{reverse('topics:clusters', args=[corpus.lexicon.slug])}?corpus={corpus.pk}"


@requires(Role.CURATOR)
@require_POST
def start(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    form = RunForm(request.POST)
    if not form.is_valid():
        return _overview(request, corpus, current_run(corpus), form=form)
    start_clustering(corpus, form.options, actor=request.user)
    return redirect(_corpus_page(corpus))


@requires(Role.VIEWER)
def progress(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    """Polled while a clustering job is active. At its end the browser goes to the clusters, or to what went wrong."""
    job = get_object_or_404(lexicon.jobs, pk=pk)
    if job.is_active:
        return HttpResponse(status=204)
    headers = {"HX-Refresh": "true"} if job.state == job.State.DONE else {"HX-Redirect": job.get_absolute_url()}
    return HttpResponse(headers=headers)


@requires(Role.CURATOR)
@require_POST
def schedule(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    form = ScheduleForm(request.POST)
    if form.is_valid():
        with errors_on(form):
            schedule_clustering(corpus, form.cleaned_data["cron"])
    if form.errors:
        return _overview(request, corpus, current_run(corpus), schedule_form=form)
    messages.success(
        request, _("The schedule is saved.") if form.cleaned_data["cron"] else _("There is no schedule now.")
    )
    return redirect(_corpus_page(corpus))


@requires(Role.CURATOR)
@require_POST
def use_run(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    chosen = get_object_or_404(finished_runs(lexicon), pk=pk)
    return_to(chosen, actor=request.user)
    return redirect(_corpus_page(chosen.corpus))


@requires(Role.CURATOR)
@require_POST
def delete_run(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    chosen = get_object_or_404(finished_runs(lexicon), pk=pk)
    try:
        runs.delete_run(chosen)
    except UserError as error:
        messages.error(request, str(error))
    return redirect(_corpus_page(chosen.corpus))


@requires(Role.VIEWER)
def cluster(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    ours = Cluster.objects.filter(run__in=finished_runs(lexicon)).select_related("run__corpus__lexicon", "field")
    shown = get_object_or_404(ours, pk=pk)
    form = ClusterForm(request.POST if request.method == "POST" else None, shown)
    if form.is_bound:
        require_role(request, Role.CURATOR)
        if form.is_valid():
            shown.save(update_fields=["name", "field"])
            messages.success(request, _("The cluster is saved."))
            return redirect(shown)
    members = shown.memberships.select_related("document").order_by("-typicality", "document__number", "pk")
    context = {"cluster": shown, "sized": with_sizes([shown])[0], "form": form, "page": paginate(request, members, 25)}
    return render(request, "topics/cluster.html", context)


@requires(Role.VIEWER)
def word_pairs(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    shown = get_object_or_404(finished_runs(lexicon), pk=pk)
    pairs = shown.word_pairs.order_by("-document_count", "pk")
    form = PairFilter(request.GET)
    if form.is_valid():
        for word in written_words(form.cleaned_data["q"]).split()[:5]:
            pairs = pairs.filter(Q(first__contains=word) | Q(second__contains=word))
        if form.cleaned_data["kind"]:
            pairs = pairs.filter(kind=form.cleaned_data["kind"])
    context = {
        "run": shown,
        "method": _method(shown),
        "languages": sorted(shown.options.get("languages", [])),
        "form": form,
        "page": paginate(request, pairs, 100),
        "stored_pairs": runs.STORED_PAIRS,
    }
    return render(request, "topics/word_pairs.html", context)
