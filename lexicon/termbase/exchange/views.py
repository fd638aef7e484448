"""The import, with its preview, and the export."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.formats.glossaries import FORMATS
from lexicon.formats.glossaries.records import Layout, NotUnderstood
from lexicon.formats.glossaries.sheets.columns import ENTRY_KINDS, IGNORE, KEEP, STAMP, TERM_KINDS
from lexicon.messages import Text, all_of, grouped, in_context, listed, message
from lexicon.termbase.exchange import uploads
from lexicon.termbase.exchange.exporting import export_entries
from lexicon.termbase.exchange.forms import Choices, ExportForm, PreviewForm, UploadForm, all_languages
from lexicon.termbase.exchange.importing import apply_import, start_import
from lexicon.termbase.exchange.outputs import download, scratch_file
from lexicon.termbase.exchange.planning import plan_import
from lexicon.termbase.exchange.plans import ImportPlan, Status
from lexicon.termbase.labels import ATTRIBUTES, word
from lexicon.termbase.large_changes import is_large
from lexicon.termbase.views.common import announce, errors_on
from lexicon.web.components import paginate
from lexicon.web.templatetags.ui import language_name

_COLUMNS_SHOWN = 60
_WARNINGS_SHOWN = 10
_MOST_PRESSING_FIRST = ("conflicting", "unreadable", "changed", "new", "same")
_MORE_TABS = {
    "removals": pgettext_lazy("import", "Removals"),
    "splits": pgettext_lazy("import", "Splits"),
    "warnings": gettext_lazy("Warnings"),
}
_COLUMN_LABELS = ATTRIBUTES | {
    KEEP: message("keep for exports"),
    IGNORE: in_context("column", "ignore"),
    STAMP: in_context("column", "termloom id"),
    "entry_note": in_context("column", "entry note"),
    "context_source": in_context("column", "context source"),
    "status": in_context("column", "status"),
    "source_language": in_context("column", "source language"),
    "target_language": in_context("column", "target language"),
    "": message("terms: choose a language"),
}


@requires(Role.CURATOR)
def upload(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = UploadForm(lexicon, request.user, request.POST or None, request.FILES or None)
    if form.is_valid():
        chosen = {name: form.cleaned_data[name] for name in ("source", "target")}
        query = urlencode({"upload": uploads.keep(lexicon, form.cleaned_data["file"]), **chosen})
        return redirect(f"{reverse('termbase:import_preview', args=[lexicon.slug])}?{query}")
    return render(request, "termbase/exchange/upload.html", {"form": form})


@requires(Role.CURATOR)
def preview(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    """The choices are in the address, so that posting to it imports exactly what was shown."""
    form = PreviewForm(request.GET)
    if not form.is_valid():
        return redirect("termbase:import", lexicon.slug)
    token, encoding = form.cleaned_data["upload"], form.cleaned_data["encoding"]
    chosen = request.GET.getlist("column")
    options = form.options(chosen)
    context: dict[str, Any] = {"form": form}
    try:
        file = uploads.kept(lexicon, token, encoding)
        context["name"] = file.name
        plan = plan_import(lexicon, file, options)
        layout, sheets = next(iter(plan.layouts), None), plan.sheets
        if request.method == "POST":
            reason = request.POST.get("reason", "").replace("\0", "")
            if is_large(len(plan.writes)):
                return redirect(start_import(lexicon, token, encoding, options, actor=request.user, reason=reason))
            changeset = apply_import(lexicon, plan, actor=request.user, reason=reason)
            uploads.discard(lexicon, token)
            announce(request, changeset, _("The file was imported."))
            if left_out := _left_out(plan):
                messages.warning(request, _("Left out: %(left_out)s.") % {"left_out": left_out})
            return redirect(changeset) if changeset else redirect("termbase:import", lexicon.slug)
        context |= _listing(request, plan)
    except uploads.Expired as error:
        messages.error(request, str(error))
        return redirect("termbase:import", lexicon.slug)
    except UserError as error:
        layout, sheets = (error.layout, list(error.sheets)) if isinstance(error, NotUnderstood) else (None, [])
        context["error"] = error
    form.offer(all_languages(lexicon), sheets)
    context["sheets"] = sheets
    if layout:
        context["layout"], context["columns"] = layout, _columns(lexicon, layout, chosen)
        offered = dict(all_languages(lexicon))
        codes = [name if name in offered else "" for name in layout.names[:_COLUMNS_SHOWN]]
        context["sample"] = [list(zip(row, codes, strict=False)) for row in layout.sample]
    return render(request, "termbase/exchange/preview.html", context)


def _left_out(plan: ImportPlan) -> Text:
    statuses = Counter(item.status for item in plan.items if not item.result)
    conflicting, unreadable = statuses[Status.CONFLICTING], statuses[Status.UNREADABLE]
    parts = [message("%(count)s conflicting", count=grouped(conflicting))] if conflicting else []
    parts += [message("%(count)s unreadable", count=grouped(unreadable))] if unreadable else []
    return all_of(parts)


def _listing(request: MemberRequest, plan: ImportPlan) -> dict[str, Any]:
    """A tab for each status, and for the removals, the split cells and the warnings if there are any."""
    lists: dict[str, list[Any]] = {name: [item for item in plan.items if item.status == name] for name in Status.values}
    more: dict[str, list[Any]] = {"removals": plan.removing, "splits": plan.splits, "warnings": plan.warnings}
    lists |= {name: found for name, found in more.items() if found}
    shown = request.GET.get("show", "")
    if shown not in lists:
        shown = next(name for name in _MOST_PRESSING_FIRST if lists.get(name))
    counts = {name: len(found) for name, found in lists.items()}
    page = paginate(request, lists[shown])
    labels = dict(Status.choices) | _MORE_TABS
    return {
        "plan": plan,
        "counts": counts,
        "tabs": [(name, labels[name], count) for name, count in counts.items()],
        "terms": listed(
            message("%(count)s in %(language)s", count=grouped(count), language=language_name(code))
            for code, count in plan.languages.items()
        ),
        "other_sheets": [(other.sheet, listed(map(_label, other.names))) for other in plan.layouts[1:]],
        "shown": shown,
        "page": page,
        "writes": len(plan.writes),
    }


def _columns(lexicon: Lexicon, layout: Layout, chosen: list[str]) -> list[dict[str, Any]]:
    languages = all_languages(lexicon)
    in_use = [code for code, _ in languages if code in layout.names]
    groups: dict[str, Choices] = {
        _("Terms in"): languages,
        _("About the entry"): [(kind, _label(kind)) for kind in ENTRY_KINDS],
        **{
            _("About the term in %(code)s") % {"code": code}: [
                (f"{code} {kind}", _label(f"{code} {kind}")) for kind in TERM_KINDS
            ]
            for code in in_use
        },
        _("Other"): [(kind, _label(kind)) for kind in (KEEP, IGNORE)],
    }
    columns = zip(layout.header, layout.names, [*chosen, *[""] * len(layout.header)], strict=False)
    return [
        {"header": header, "found": dict(languages).get(name) or _label(name), "chosen": choice, "groups": groups}
        for header, name, choice in list(columns)[:_COLUMNS_SHOWN]
    ]


def _label(name: str) -> str:
    """For a name such as `zh note`: a language, a kind of column, or both."""
    language, _space, kind = name.rpartition(" ")
    return f"{language} {_COLUMN_LABELS.get(kind) or word(kind)}".strip()


@requires(Role.VIEWER)
def export(request: MemberRequest, lexicon: Lexicon) -> HttpResponseBase:
    form = ExportForm(lexicon, request.user, request.GET if "format" in request.GET else None)
    form.initial["release"] = request.GET.get("release", "")
    if form.is_valid():
        with errors_on(form):
            name, selection, stream = form.cleaned_data["format"], form.selection(), scratch_file()
            exported = export_entries(stream, form.lexicons(), name, selection)
            if not exported.entries:
                raise UserError(message("No entries match these choices."))
            for warning in exported.warnings[:_WARNINGS_SHOWN]:
                messages.warning(request, _("In your export: %(warning)s") % {"warning": warning})
            stem = "-".join(filter(None, [lexicon.slug, selection.release or selection.as_of]))
            return download(stream, stem + FORMATS[name].suffix, FORMATS[name].media_type)
    return render(request, "termbase/exchange/export.html", {"form": form})
