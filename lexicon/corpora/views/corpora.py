from typing import Any

from django.contrib import messages
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora.forms import CorpusForm, DocumentFilter, NewCorpusForm
from lexicon.corpora.lookup import change_corpus, create_corpus
from lexicon.corpora.models import Alignment, Corpus, Document, Family, SentencePair, in_ipc
from lexicon.errors import UserError
from lexicon.web.components import paginate


@requires(Role.VIEWER)
def corpora(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    ready = Q(documents__state=Document.State.READY)
    found = lexicon.corpora.annotate(
        document_count=Count("documents", filter=ready), family_count=Count("documents__family", distinct=True)
    )
    return render(request, "corpora/corpora.html", {"page": paginate(request, found.order_by("name"))})


@requires(Role.CURATOR)
def new_corpus(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = NewCorpusForm(request.POST if request.method == "POST" else None, initial={"source": "ja", "target": "zh"})
    if form.is_valid():
        try:
            return redirect("inbox:corpus", lexicon.slug, create_corpus(lexicon, **form.cleaned_data).pk)
        except UserError as error:
            form.add_error(None, str(error))
    return render(request, "corpora/new_corpus.html", {"form": form})


@requires(Role.CURATOR)
def corpus_settings(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    initial: dict[str, Any] = {"name": corpus.name, "unpublished": corpus.unpublished}
    form = CorpusForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            change_corpus(corpus, **initial | {name: form.cleaned_data[name] for name in form.changed_data})
        except UserError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Saved."))
            return redirect(corpus)
    return render(request, "corpora/settings.html", {"corpus": corpus, "form": form})


@requires(Role.VIEWER)
def corpus(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    form = DocumentFilter(request.GET)
    page = paginate(request, _filtered(corpus.documents.ready(), form, _has_pairs()).order_by("-pk"))
    return render(request, "corpora/corpus.html", {**_figures(corpus), "form": form, "page": page})


@requires(Role.VIEWER)
def families(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    corpus = get_object_or_404(lexicon.corpora, pk=pk)
    form = DocumentFilter(request.GET)
    aligned = Exists(_with_pairs().filter(source_document__family=OuterRef("family")))
    members = _filtered(corpus.documents.ready(), form, aligned)
    found = (
        Family.objects.filter(pk__in=members.values("family"))
        .annotate(is_aligned=Exists(_with_pairs().filter(source_document__family=OuterRef("pk"))))
        .prefetch_related(Prefetch("documents", Document.objects.order_by(F("date").asc(nulls_last=True), "pk")))
    )
    page = paginate(request, found.order_by("-pk"))
    return render(request, "corpora/families.html", {**_figures(corpus), "form": form, "page": page})


def _with_pairs() -> QuerySet[Alignment]:
    return Alignment.objects.filter(Exists(SentencePair.objects.filter(alignment=OuterRef("pk"))), batch__isnull=False)


def _has_pairs() -> Exists:
    return Exists(_with_pairs().filter(Q(source_document=OuterRef("pk")) | Q(target_document=OuterRef("pk"))))


def _filtered(documents: QuerySet[Document], form: DocumentFilter, aligned: Exists) -> QuerySet[Document]:
    wanted = form.cleaned_data if form.is_valid() else {}
    found = documents.annotate(is_aligned=aligned)
    if text := wanted.get("q"):
        number = "".join(filter(str.isalnum, text)) or text
        found = found.filter(Q(number__icontains=text) | Q(number__icontains=number) | Q(title__icontains=text))
    if wanted.get("ipc"):
        found = found.filter(in_ipc(wanted["ipc"]))
    shown = {"aligned": Q(is_aligned=True), "unaligned": Q(is_aligned=False), "no-text": Q(has_text=False)}
    return found.filter(shown.get(wanted.get("show", ""), Q()))


def _figures(corpus: Corpus) -> dict[str, object]:
    counts = corpus.documents.ready().aggregate(
        documents=Count("pk"), families=Count("family", distinct=True), no_text=Count("pk", filter=Q(has_text=False))
    )
    return {"corpus": corpus, "counts": counts}
