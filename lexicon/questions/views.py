from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.questions import answering, asking
from lexicon.questions.forms import AnswerForm, AskForm, ReplyForm
from lexicon.questions.models import Question
from lexicon.questions.posts import mark_seen
from lexicon.questions.threads import listed, threads_of
from lexicon.termbase.decisions.effects import RivalFound
from lexicon.termbase.decisions.precedence import AlreadyDecided
from lexicon.termbase.entries.entry import LONGEST_TERM
from lexicon.termbase.entries.reading import get_entry
from lexicon.termbase.search import search
from lexicon.termbase.views.common import announce, errors_on, numbers
from lexicon.web.components import paginate

_TABS = {
    "open": pgettext_lazy("question", "Open"),
    "unseen": pgettext_lazy("questions", "New answers"),
    "mine": pgettext_lazy("questions", "Mine"),
    "all": pgettext_lazy("questions", "All"),
}
_PER_PAGE = 20
_MOST_FOUND = 6


@requires(Role.VIEWER)
def questions(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    if request.method == "POST":
        for shown in request.POST.getlist("seen"):
            if len(ids := [number for part in shown.split() for number in numbers([part])]) == 2:
                mark_seen(request.user, ids[1], question=ids[0], question__lexicon=lexicon)
        return redirect(request.get_full_path())
    reviews = request.role >= Role.REVIEWER
    show = request.GET.get("show", "")
    show = show if show in _TABS else "open" if reviews else "mine"
    query = _query(request, "q")
    page = paginate(request, listed(lexicon, request.user, show, query), _PER_PAGE)
    counts = {name: listed(lexicon, request.user, name).count() for name in ("open", "unseen")}
    context = {
        "show": show,
        "query": query,
        "tabs": [(name, label, counts.get(name)) for name, label in _TABS.items()],
        "page": page,
        "threads": threads_of(lexicon, list(page), request.user, suggest=reviews and show == "open"),
        "fields": list(lexicon.subject_fields.values_list("name", flat=True)),
        "back": f"show={show}&page={page.number}",
    }
    return render(request, "questions/questions.html", context)


@requires(Role.VIEWER)
def ask(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    # A job's sentence comes in the body of a POST, to stay out of logs and the browser's history.
    opening = request.method != "POST" or "about" in request.POST
    given = dict(parse_qsl(request.POST["about"])) if "about" in request.POST else request.GET.dict()
    initial = {name: text for name, text in given.items() if name in AskForm.base_fields and text and "\0" not in text}
    subject = numbers([(initial if opening else request.POST).get("entry", "")])
    if not (entry := get_entry(lexicon, subject[0]) if subject else None):
        initial.pop("entry", None)  # A fallback lexicon's entry is not for these reviewers to change.
    form = AskForm(lexicon, request.user, None if opening else request.POST, initial if opening else {})
    if form.is_valid():
        with errors_on(form):
            asked, is_new = asking.ask(lexicon, actor=request.user, **form.cleaned_data)
            if is_new:
                messages.success(request, _("Sent to the reviewers. The answer will show on your first page."))
            else:
                messages.info(request, _("This question is open already. You will be told of its answer too."))
            return redirect(asked)
    context: dict[str, Any] = {"form": form, "entry": entry}
    if term := initial.get("source", "").strip():
        earlier = list(lexicon.questions.filter(source__iexact=term).order_by("-pk")[:3])
        context["threads"] = threads_of(lexicon, earlier, request.user)
    return render(request, "questions/ask.html", context)


@requires(Role.VIEWER)
def question(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    asked = _question(lexicon, pk)
    form = ReplyForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            if "withdraw" in request.POST:
                asking.withdraw(asked, actor=request.user)
                messages.success(request, _("You have withdrawn your question."))
            else:
                asking.reply(asked, actor=request.user, **form.cleaned_data)
            return redirect(asked)
    return _question_page(request, asked, reply=form)


@requires(Role.REVIEWER)
@require_POST
def answer(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    asked, form = _question(lexicon, pk), AnswerForm(request.POST)
    context: dict[str, Any] = {"form": form, "typed": request.POST.dict(), "back": request.POST.get("back", "")}
    if form.is_valid():
        given = form.arguments()
        try:
            _carry_out(request, asked, given)
        except UserError as error:
            form.add_error(None, str(error))
            context["typed"] |= {"target": given["target"] or form.cleaned_data["target"]}
            if isinstance(error, RivalFound):
                context["rivals"] = error.entries
            if isinstance(error, AlreadyDecided):
                context["verdicts"] = " ".join(str(decision.pk) for decision in error.decisions)
        else:
            back = urlencode(parse_qsl(context["back"]))
            return redirect(f"{reverse('questions:questions', args=[lexicon.slug])}?{back}" if back else asked)
    return _question_page(request, asked, reply=ReplyForm(), **context)


@requires(Role.REVIEWER)
def find_entries(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    """A part of the form for an answer."""
    asked, query, entries = _question(lexicon, pk), _query(request, "find"), []
    if query:
        entries = search(lexicon, query, limit=_MOST_FOUND).entries
    return render(request, "questions/found_entries.html", {"question": asked, "entries": entries, "query": query})


def _carry_out(request: MemberRequest, asked: Question, given: dict[str, Any]) -> None:
    if "reply" in request.POST:
        asking.reply(asked, actor=request.user, text=given["text"])
        messages.success(request, _("Your reply is sent."))
    elif "decline" in request.POST:
        answering.decline(asked, actor=request.user, seen=given["seen"], text=given["text"])
        messages.success(request, _("The question is declined."))
    elif changeset := answering.answer(asked, actor=request.user, **given).changeset:
        announce(request, changeset, _("The question is answered, and the translation is in the lexicon."))
    else:
        messages.success(request, _("The question is answered."))


def _question_page(request: MemberRequest, asked: Question, **context: Any) -> HttpResponse:
    [thread] = threads_of(request.lexicon, [asked], request.user, suggest=request.role >= Role.REVIEWER)
    if thread.is_unseen:
        mark_seen(request.user, thread.version, question=asked)
    context |= {"thread": thread, "fields": list(request.lexicon.subject_fields.values_list("name", flat=True))}
    return render(request, "questions/question.html", context)


def _question(lexicon: Lexicon, pk: int) -> Question:
    return get_object_or_404(lexicon.questions, pk=pk)


def _query(request: MemberRequest, name: str) -> str:
    return request.GET.get(name, "").replace("\0", "").strip()[:LONGEST_TERM]
