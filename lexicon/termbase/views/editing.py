"""Creating and changing one entry."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from extraction.languages import MINED_LANGUAGES
from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import Entry, clean_entry
from lexicon.termbase.entries.reading import (
    entries_with_term,
    entry_revisions,
    get_entries,
    languages_of,
    load_revisions,
)
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.history.comparison import revisions_of
from lexicon.termbase.history.differences import differences
from lexicon.termbase.models import Usage
from lexicon.termbase.views.common import (
    LongText,
    Number,
    VersionForm,
    announce,
    entry_or_404,
    errors_as_messages,
    errors_on,
    numbers,
    subject_field,
)
from lexicon.termbase.views.entry_form import EntryForm


class _SplitForm(VersionForm):
    field = subject_field(label="Subject field of the new entry")
    definition = LongText(label="Its definition")
    field_order = ["field", "definition"]


class _RestoreForm(VersionForm):
    restored = Number()


@requires(Role.CURATOR)
def new_entry(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    recent = load_revisions(lexicon, entry_revisions(lexicon).order_by("-pk").values_list("pk", flat=True)[:20])
    usual = [code for code, _ in Counter(code for one in recent.values() for code in one.languages).most_common(3)]
    rows = [{"language": code, "usage": Usage.PREFERRED.value} for code in (usual if len(usual) > 1 else ["ja", "zh"])]
    form = EntryForm(Entry(), request.POST or None, rows)
    if request.POST and form.is_valid():
        with errors_on(form):
            entry = clean_entry(form.entry())
            twins = entries_with_term(lexicon, entry.terms[0].text, entry.terms[0].language)
            # As after a double click.
            if twin := next((e for e in twins if e.with_state(entry.state) == entry), None):
                messages.info(request, "The lexicon has this very entry already.")
                return redirect("site:entry", lexicon.slug, twin.id)
            entry = curation.create_entry(lexicon, entry, actor=request.user, reason=form.cleaned_data["reason"])
            messages.success(request, f"Created {entry.title}.")
            if "another" in request.POST:
                return redirect("termbase:new_entry", lexicon.slug)
            return redirect("site:entry", lexicon.slug, entry.id)
    return _form_page(request, lexicon, form)


@requires(Role.CURATOR)
def edit_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, lexicon, EntryForm(entry_or_404(lexicon, pk)))
    opened_at = min([*numbers(request.POST.getlist("version")), 2**31 - 1])
    form = EntryForm(entry_or_404(lexicon, pk, opened_at), request.POST)
    if not form.is_valid():
        return _form_page(request, lexicon, form)
    entry = replace(form.entry(), version=_version_to_replace(request, form))
    with errors_on(form):
        try:
            changeset = curation.edit_entry(lexicon, entry, actor=request.user, reason=form.cleaned_data["reason"])
        except Stale:
            current = get_entries(lexicon, [pk], removed=True)[pk]
            latest = revisions_of(lexicon, pk)[0].changeset
            meanwhile = {"current": current, "latest": latest, "differences": differences(form.original, current)}
            return _form_page(request, lexicon, form, meanwhile, status=409)
        if changeset:
            request.session["saved_entry"] = [form.cleaned_data["token"], pk, changeset.number]
        announce(request, changeset, "Saved.")
        return redirect("site:entry", lexicon.slug, pk)
    return _form_page(request, lexicon, form)


@requires(Role.CURATOR)
def split_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    opened_at = min([*numbers(request.POST.getlist("version")), 2**31 - 1])
    entry = entry_or_404(lexicon, pk, opened_at)
    form = _SplitForm(request.POST or None, initial={"version": entry.version}, label_suffix="")
    # A term that is alone in its language is usually the one with two meanings.
    usual = ["both" if len(entry.terms_in(term.language)) == 1 else "stay" for term in entry.terms]
    places = [request.POST.get(f"term-{at}", place) for at, place in enumerate(usual)]
    rows = list(zip(entry.terms, places, strict=True))
    if form.is_valid():
        with errors_on(form):
            moved, shared = ([term.spelling for term, place in rows if place == wanted] for wanted in ("move", "both"))
            typed = {name: form.cleaned_data[name] for name in ("field", "definition", "reason")}
            new = curation.split_entry(lexicon, entry, moved, shared, actor=request.user, **typed)
            messages.success(request, f"This entry was split off from entry {pk}.")
            return redirect("site:entry", lexicon.slug, new.id)
    return render(request, "termbase/split.html", {"entry": entry, "form": form, "rows": rows})


@requires(Role.CURATOR)
@require_POST
def retire_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    """Deprecate an entry, or remove it."""
    form = VersionForm(request.POST)
    with errors_as_messages(request):
        typed = _cleaned(form)
        entry = entry_or_404(lexicon, pk, typed["version"])
        if "remove" in request.POST:
            changeset = curation.remove_entries(lexicon, [entry], actor=request.user, reason=typed["reason"])
            announce(request, changeset, "Removed.")
        else:
            changeset = curation.deprecate_entry(lexicon, entry, actor=request.user, reason=typed["reason"])
            announce(request, changeset, "Deprecated.")
    return redirect("site:entry", lexicon.slug, pk)


@requires(Role.CURATOR)
@require_POST
def restore_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        typed = _cleaned(_RestoreForm(request.POST))
        entry = replace(entry_or_404(lexicon, pk, typed["restored"]), version=typed["version"])
        reason = typed["reason"] or f"Restored the entry as it was after change {typed['restored']}"
        announce(request, curation.edit_entry(lexicon, entry, actor=request.user, reason=reason), "Restored.")
    return redirect("site:entry", lexicon.slug, pk)


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UserError("That form was not complete. Reload the page and try again.")
    return form.cleaned_data


def _version_to_replace(request: MemberRequest, form: EntryForm) -> int | None:
    """A form may replace the version it was opened on, one that it wrote itself, or one its user was shown."""
    if shown := numbers(request.POST.getlist("overwrite")):
        return shown[0]
    token, pk, version = request.session.get("saved_entry", [None] * 3)
    own = token and (token, pk) == (form.cleaned_data["token"], form.original.id)
    return int(version) if own else form.original.version


def _form_page(
    request: MemberRequest, lexicon: Lexicon, form: EntryForm, meanwhile: object = None, status: int = 200
) -> HttpResponse:
    codes = dict.fromkeys([*languages_of(lexicon), *MINED_LANGUAGES, "zh-TW", "ko"])
    context = {"form": form, "entry": form.original, "languages": codes, "meanwhile": meanwhile}
    return render(request, "termbase/entry_form.html", context, status=status)
