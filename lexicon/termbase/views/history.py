"""Changesets, undoing them, releases, and comparing moments."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.errors import UserError
from lexicon.termbase import large_changes
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.history import comparison as history
from lexicon.termbase.history import undo as undoing
from lexicon.termbase.history.releases import create_release, resolve_moment
from lexicon.termbase.history.search import changesets_with
from lexicon.termbase.models import Changeset, Decision
from lexicon.termbase.views.browsing import entry_table
from lexicon.termbase.views.common import WAITS, asked_moment, errors_as_messages, errors_on, reason_field
from lexicon.web.components import paginate

_PER_PAGE = 50
_MOST_CONFLICTS = 900


class _HistoryFilter(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Person, term or reason"), required=False, max_length=200, widget=forms.SearchInput
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"),
        required=False,
        choices=[("", gettext_lazy("All")), *Changeset.Kind.choices],
        widget=forms.Select({"data-autosubmit": ""}),
    )
    since = forms.DateField(
        label=pgettext_lazy("date", "From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=pgettext_lazy("date", "To"), required=False, widget=forms.DateInput({"type": "date"}))


class _UndoForm(forms.Form):
    reason = reason_field()


class _ReleaseForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=100, widget=forms.TextInput({"placeholder": "2026-Q1"})
    )
    note = forms.CharField(label=gettext_lazy("Note"), required=False, max_length=2000)
    as_of = forms.CharField(
        label=gettext_lazy("As of"),
        required=False,
        help_text=gettext_lazy("A date, a time or a change such as #12, to name an earlier moment."),
        widget=forms.TextInput({"placeholder": gettext_lazy("Now")}),
    )


@requires(Role.VIEWER)
def changesets(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = _HistoryFilter(request.GET, label_suffix="")
    form.is_valid()
    asked = form.cleaned_data
    lookups = {"kind": "kind", "since": "published_at__date__gte", "until": "published_at__date__lte"}
    rows: QuerySet[Changeset] = lexicon.changesets.published().filter(
        **{lookups[name]: asked[name] for name in lookups if asked.get(name)}
    )
    if text := asked.get("q"):
        rows = changesets_with(rows, text)
    undoings = Changeset.objects.published().filter(undoes=OuterRef("pk"))
    undone = Exists(undoings.exclude(details__has_key="waiting"))
    page = paginate(request, rows.select_related("undoes").annotate(undone=undone).order_by("-number"), _PER_PAGE)
    releases = list(lexicon.releases.filter(number__in=[changeset.number for changeset in page]))
    listed = [(one, [release for release in releases if release.number == one.number]) for one in page]
    return render(request, "termbase/history.html", {"form": form, "page": page, "rows": listed})


@requires(Role.VIEWER)
def changeset(request: MemberRequest, lexicon: Lexicon, number: int) -> HttpResponse:
    found = get_object_or_404(lexicon.changesets.select_related("undoes"), number=number)
    size = max(found.added + found.changed + found.removed, found.decided, found.reopened)
    page = Paginator(range(size), _PER_PAGE).get_page(request.GET.get("page"))
    offset = (page.number - 1) * _PER_PAGE
    decisions = Decision.history.order_by("pk")
    conflicts = found.details.get("conflicts", [])
    verdict_conflicts = found.details.get("verdict_conflicts", [])
    context = {
        "changeset": found,
        "page": page,
        "changes": history.changes_in(found, offset=offset, limit=_PER_PAGE),
        "decided": decisions.filter(changeset=found)[offset : offset + _PER_PAGE],
        "reopened": decisions.filter(replaced_by=found)[offset : offset + _PER_PAGE],
        "undone_by": found.undone_by.published().order_by("number"),
        "answers": found.answered_by.published(),
        "may_undo": undoing.may_undo(found, request.user, request.role),
        **_conflicts(
            get_entries(lexicon, conflicts[:_MOST_CONFLICTS], as_of=number, removed=True).values(),
            decisions.filter(pk__in=verdict_conflicts[:_MOST_CONFLICTS]),
            len(conflicts) + len(verdict_conflicts),
        ),
    }
    return render(request, "termbase/changeset.html", context)


@requires(Role.REVIEWER)
def undo(request: MemberRequest, lexicon: Lexicon, number: int) -> HttpResponse:
    found = get_object_or_404(lexicon.changesets, number=number)
    if not undoing.may_undo(found, request.user, request.role):
        raise PermissionDenied(str(undoing.WHO_MAY_UNDO))
    form = _UndoForm(request.POST or None, label_suffix="")
    if large_changes.is_large(found.size):
        if form.is_valid():
            return redirect(large_changes.start_undo(found, actor=request.user, **form.cleaned_data))
        return render(request, "termbase/undo.html", {"changeset": found, "form": form, "as_job": True})
    with errors_as_messages(request):
        confirmed = form.is_valid()
        reason = form.cleaned_data["reason"] if confirmed else ""
        result = undoing.undo(lexicon, found, actor=request.user, reason=reason, dry_run=not confirmed)
        count = len(result.conflicts) + len(result.verdict_conflicts)
        if result.changeset:
            done = (
                _("Undid change %(number)s, but for the conflicts below.") % {"number": number}
                if count
                else _("Undid change %(number)s.") % {"number": number}
            )
            messages.success(request, WAITS if result.changeset.waiting else done)
            return redirect(result.changeset)
        context = {"changeset": found, "form": form, "result": result}
        context |= _conflicts(result.conflicts[:_MOST_CONFLICTS], result.verdict_conflicts[:_MOST_CONFLICTS], count)
        return render(request, "termbase/undo.html", context)
    return redirect(found)


@requires(Role.VIEWER)
def releases(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    if request.method == "POST":
        require_role(request, Role.CURATOR)
    form = _ReleaseForm(request.POST or None, initial={"as_of": request.GET.get("as_of", "")}, label_suffix="")
    if form.is_valid():
        with errors_on(form):
            typed = form.cleaned_data
            as_of = resolve_moment(lexicon, typed["as_of"])
            release = create_release(lexicon, typed["name"], actor=request.user, note=typed["note"], as_of=as_of)
            messages.success(request, _("Released %(release)s.") % {"release": release})
            return redirect("termbase:releases", lexicon.slug)
    named = list(lexicon.releases.all())
    of_entries = lexicon.changesets.exclude(added=0, changed=0, removed=0)
    context = {
        "form": form,
        "rows": list(zip(named, [*named[1:], None], strict=False)),
        "unreleased": of_entries.filter(number__gt=named[0].number).count() if named else 0,
    }
    return render(request, "termbase/releases.html", context)


@requires(Role.VIEWER)
def compare(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    context: dict[str, object] = {"releases": lexicon.releases.all()}
    try:
        start, end = asked_moment(request, lexicon, "from"), asked_moment(request, lexicon, "to")
    except UserError as error:
        return render(request, "termbase/compare.html", context | {"error": str(error)})
    if start is not None:
        comparison = history.compare(lexicon, start, end)
        kinds = {"changed": comparison.changed, "added": comparison.added, "removed": comparison.removed}
        shown = request.GET.get("show", "")
        page = paginate(request, kinds.get(shown) or [pair for pairs in kinds.values() for pair in pairs], _PER_PAGE)
        counts = {kind: len(pairs) for kind, pairs in kinds.items()}
        context |= {
            "counts": counts,
            "shown": shown,
            "page": page,
            "changes": history.load_changes(lexicon, list(page)),
        }
    return render(request, "termbase/compare.html", context)


def _conflicts(entries: Iterable[Entry], verdicts: Iterable[Decision], count: int) -> dict[str, object]:
    return {"conflict_table": entry_table(list(entries)), "verdict_conflicts": verdicts, "conflict_count": count}
