"""Editing, merging and copying several entries: those that are ticked, or all that a filter finds."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.messages import counted, message, sentences
from lexicon.termbase import large_changes
from lexicon.termbase.entries import bulk_edits, curation
from lexicon.termbase.entries.entry import LONGEST_TERM, Entry, clean_entry
from lexicon.termbase.entries.reading import entry_revisions, get_entries, languages_of, latest_changeset
from lexicon.termbase.history.comparison import Change
from lexicon.termbase.models import Revision, Usage
from lexicon.termbase.search import matching_ids
from lexicon.termbase.views.browsing import FilterForm, entry_table
from lexicon.termbase.views.common import (
    LongText,
    announce,
    errors_on,
    numbers,
    reason_field,
    subject_field,
)
from lexicon.web.templatetags.ui import language_name

_SHOWN = 20
_MOST_MERGED = 50
# Fewer than make a large change, so that a job's entries can always be named by their filter.
_MOST_TICKED = 1000


class _BulkEditForm(forms.Form):
    action = forms.ChoiceField(
        label=pgettext_lazy("bulk edit", "Action"),
        choices={
            "field": gettext_lazy("Set the subject field"),
            "usage": gettext_lazy("Set the usage of terms"),
            "replace": gettext_lazy("Replace text in terms"),
            "note": gettext_lazy("Add a note"),
            "deprecate": gettext_lazy("Deprecate the entries"),
            "remove": gettext_lazy("Remove the entries"),
        },
    )
    field = subject_field()
    usage = forms.ChoiceField(label=gettext_lazy("Usage"), required=False, choices=Usage.choices)
    term = forms.CharField(label=gettext_lazy("Only of the term"), required=False, max_length=LONGEST_TERM)
    old = forms.CharField(
        label=pgettext_lazy("text to replace", "Find"), required=False, max_length=LONGEST_TERM, strip=False
    )
    new = forms.CharField(label=gettext_lazy("Replace with"), required=False, max_length=LONGEST_TERM, strip=False)
    note = LongText(label=gettext_lazy("Note"))
    reason = reason_field()

    def __init__(self, lexicon: Lexicon, data: Any) -> None:
        super().__init__(data, label_suffix="")
        named = [(code, language_name(code)) for code in languages_of(lexicon)]
        self.fields["language"] = forms.ChoiceField(
            label=pgettext("language of a bulk edit", "In"), required=False, choices=[("", _("Every language")), *named]
        )
        for name in ("term", "old", "new"):
            self.fields[name].widget.attrs["data-lang-from"] = "#id_language"

    def clean(self) -> None:
        needed = {"replace": "old", "note": "note"}.get(self.cleaned_data.get("action", ""))
        if needed and self.cleaned_data.get(needed) == "":
            self.add_error(needed, _("This is needed."))

    def values(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if name != "reason"}


class _ReasonForm(forms.Form):
    reason = reason_field()


@requires(Role.CURATOR)
def bulk_edit(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    ids, seen = _selection(request, lexicon)
    if not ids:
        return _choose_first(request, lexicon, _("Tick the entries to edit first."))
    form = _BulkEditForm(lexicon, request.POST or None)
    context: dict[str, Any] = {"form": form, "seen": seen, **_sample(lexicon, ids)}
    if form.is_valid():
        with errors_on(form):
            edit, reason = bulk_edits.described(**form.values()), form.cleaned_data["reason"]
            if changed := _changed_since(lexicon, ids, seen):
                form.add_error(
                    None,
                    str(
                        counted(
                            "Someone has changed %(count)s entry of these since. Check the preview.",
                            "Someone has changed %(count)s entries of these since. Check the preview.",
                            changed,
                        )
                    ),
                )
            if changed or "apply" not in request.POST:
                ids, seen = _selection(request, lexicon, latest_changeset(lexicon))
                context |= {"seen": seen, **_sample(lexicon, ids), **_preview(request, lexicon, ids, edit)}
            elif large_changes.is_large(len(ids)):
                title = counted("Edit %(count)s entry", "Edit %(count)s entries", len(ids))
                arguments = {**_filter_for_job(request, lexicon, seen), "values": form.values(), "reason": reason}
                return redirect(
                    large_changes.start(lexicon, large_changes.edit.task(**arguments), title, actor=request.user)
                )
            else:
                changeset = curation.edit_entries(lexicon, ids, edit, actor=request.user, reason=reason, seen=seen)
                announce(request, changeset, _("Done."))
                return redirect(changeset) if changeset else redirect("termbase:entries", lexicon.slug)
    return render(request, "termbase/bulk_edit.html", context)


@requires(Role.CURATOR)
def merge(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    ids, seen = _selection(request, lexicon)
    if not 2 <= len(ids) <= _MOST_MERGED:
        return _choose_first(
            request, lexicon, _("Tick from 2 to %(limit)s entries to merge.") % {"limit": _MOST_MERGED}
        )
    kept = numbers(request.POST.getlist("keep") or request.GET.getlist("keep"))

    def ordered(as_of: int) -> list[Entry]:
        return sorted(get_entries(lexicon, ids, as_of=as_of).values(), key=lambda entry: entry.id not in kept)

    entries = ordered(seen)
    form = _ReasonForm(request.POST or None, label_suffix="")
    # Choosing another entry to keep posts the form too, and must first show that result.
    if form.is_valid() and request.POST.get("shown", str(entries[0].id)) == str(entries[0].id):
        with errors_on(form):
            changeset = curation.merge_entries(lexicon, entries, actor=request.user, reason=form.cleaned_data["reason"])
            announce(request, changeset, counted("Merged %(count)s entry.", "Merged %(count)s entries.", len(entries)))
            if (back := request.GET.get("back")) in ("duplicates", "conflicts"):
                return redirect(f"termbase:{back}", lexicon.slug)
            return redirect("site:entry", lexicon.slug, entries[0].id)
        entries = ordered(seen := latest_changeset(lexicon))
        if len(entries) < 2:
            return _choose_first(
                request, lexicon, _("Someone else has merged or removed those entries in the meantime.")
            )
    context = {
        "form": form,
        "seen": seen,
        "entries": sorted(entries, key=lambda entry: entry.id or 0),
        "result": curation.merged(entries),
        "fields": {entry.field for entry in entries} - {""},
    }
    try:
        curation.require_settled(lexicon, entries)
    except UserError as error:
        context["obstacle"] = str(error)
    return render(request, "termbase/merge.html", context)


@requires(Role.CURATOR)
def copy(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    ids, seen = _selection(request, lexicon)
    if not ids:
        return _choose_first(request, lexicon, _("Tick the entries to copy first."))
    others = lexicons_of(request.user, Role.CURATOR).exclude(pk=lexicon.pk)
    form = _ReasonForm(request.POST or None, label_suffix="")
    form.fields = {"target": forms.ModelChoiceField(others, label=_("Copy to"), empty_label=None), **form.fields}
    if form.is_valid() and (changed := _changed_since(lexicon, ids, seen)):
        form.add_error(
            None,
            str(
                counted(
                    "Someone has changed %(count)s entry of these since. Look at them again.",
                    "Someone has changed %(count)s entries of these since. Look at them again.",
                    changed,
                )
            ),
        )
        ids, seen = _selection(request, lexicon, latest_changeset(lexicon))
    if form.is_valid():
        with errors_on(form):
            target, reason = form.cleaned_data["target"], form.cleaned_data["reason"]
            if large_changes.is_large(len(ids)):
                title = counted(
                    "Copy %(count)s entry from another lexicon", "Copy %(count)s entries from another lexicon", len(ids)
                )
                arguments = {**_filter_for_job(request, lexicon, seen), "source_id": lexicon.pk, "reason": reason}
                return redirect(
                    large_changes.start(target, large_changes.copy.task(**arguments), title, actor=request.user)
                )
            changeset = curation.copy_entries(lexicon, ids, target, actor=request.user, reason=reason)
            copied = changeset.added if changeset else 0
            said = [
                counted(
                    "Copied %(count)s entry to %(lexicon)s.",
                    "Copied %(count)s entries to %(lexicon)s.",
                    copied,
                    lexicon=target,
                )
            ]
            if copied < len(ids):
                said.append(
                    counted("It had %(count)s entry already.", "It had %(count)s entries already.", len(ids) - copied)
                )
            if changeset and changeset.waiting:
                said.append(message("They wait there for someone else to approve them."))
            messages.success(request, str(sentences(said)))
            return redirect("termbase:entries", lexicon.slug)
    context = {"form": form, "seen": seen, "has_target": others.exists(), **_sample(lexicon, ids)}
    return render(request, "termbase/copy.html", context)


def _selection(request: MemberRequest, lexicon: Lexicon, seen: int | None = None) -> tuple[list[int], int]:
    """The ids, and the changeset at which they were chosen: entries that match only since then were never shown."""
    seen = seen or min([*numbers(request.POST.getlist("seen")), latest_changeset(lexicon)])
    if "all" in request.GET:
        form = FilterForm(lexicon, request.GET)
        if not form.is_valid():
            return [], seen
        return matching_ids(lexicon, form.cleaned_data["q"], replace(form.filters(), as_of=seen)), seen
    ticked = entry_revisions(lexicon, seen).filter(concept__in=numbers(request.GET.getlist("entry"))[:_MOST_TICKED])
    return sorted(ticked.values_list("concept_id", flat=True)), seen


def _changed_since(lexicon: Lexicon, ids: list[int], seen: int) -> int:
    later = Revision.history.filter(changeset__in=lexicon.changesets.filter(number__gt=seen))
    return len(set(later.values_list("concept_id", flat=True)).intersection(ids))


def _filter_for_job(request: MemberRequest, lexicon: Lexicon, seen: int) -> dict[str, Any]:
    form = FilterForm(lexicon, request.GET)
    form.full_clean()
    return {"query": form.cleaned_data["q"], "filters": asdict(replace(form.filters(), as_of=seen))}


def _choose_first(request: MemberRequest, lexicon: Lexicon, advice: str) -> HttpResponse:
    messages.info(request, advice)
    return redirect("termbase:entries", lexicon.slug)


def _sample(lexicon: Lexicon, ids: list[int]) -> dict[str, Any]:
    table = entry_table(list(get_entries(lexicon, ids[:_SHOWN]).values()))
    return {"chosen": len(ids), "unshown": max(len(ids) - _SHOWN, 0), **table}


def _preview(request: MemberRequest, lexicon: Lexicon, ids: list[int], edit: bulk_edits.Edit) -> dict[str, Any]:
    """Of a large selection, only the beginning is tried."""
    tried = get_entries(lexicon, ids[: large_changes.MOST_AT_ONCE]).values()
    changed = [(entry, new) for entry in tried if (new := curation.edited(lexicon, entry, edit, request.user)) != entry]
    untried = max(len(ids) - large_changes.MOST_AT_ONCE, 0)
    return {
        "previewed": True,
        "changes": [Change(old, clean_entry(new) if new.terms else None) for old, new in changed[:_SHOWN]],
        "changing": len(changed) + untried,
        "unshown": max(len(changed) - _SHOWN, 0),
        "untried": untried,
    }
