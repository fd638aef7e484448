"""Creating and changing one entry."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from extraction.languages import MINED_LANGUAGES
from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.entry import Entry, EntryTerm, clean_entry
from lexicon.termbase.entries.reading import (
    entries_with_term,
    entry_revisions,
    get_entries,
    get_entry,
    languages_of,
    load_revisions,
)
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.history.comparison import revisions_of
from lexicon.termbase.history.differences import differences
from lexicon.termbase.models import State, Usage
from lexicon.termbase.views.common import (
    WAITS,
    LongText,
    Number,
    VersionForm,
    announce,
    entry_or_404,
    errors_as_messages,
    errors_on,
    numbers,
    subject_field,
    with_value,
)
from lexicon.termbase.views.entry_form import EntryForm


class _SplitForm(VersionForm):
    field = subject_field(label=gettext_lazy("Subject field of the new entry"))
    definition = LongText(label=gettext_lazy("Its definition"))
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
            if twin := next((e for e in twins if e.with_state(State.APPROVED) == entry), None):
                messages.info(request, _("The lexicon has this very entry already."))
                return redirect("site:entry", lexicon.slug, twin.id)
            entry = curation.create_entry(lexicon, entry, actor=request.user, reason=form.cleaned_data["reason"])
            messages.success(request, WAITS if entry.waiting else _("Created %(title)s.") % {"title": entry.title})
            if "another" in request.POST:
                return redirect("termbase:new_entry", lexicon.slug)
            return redirect("site:entry", lexicon.slug, entry.id)
    return _form_page(request, lexicon, form)


@requires(Role.CURATOR)
def edit_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    if request.method != "POST":
        if _was_removed(lexicon, pk):
            return redirect("site:entry", lexicon.slug, pk)
        return _form_page(request, lexicon, EntryForm(entry_or_404(lexicon, pk), amended=lexicon.second_approval))
    opened_at = min([*numbers(request.POST.getlist("version")), 2**31 - 1])
    form = EntryForm(entry_or_404(lexicon, pk, opened_at), request.POST, amended=lexicon.second_approval)
    if not form.is_valid():
        return _form_page(request, lexicon, form)
    entry = replace(form.entry(), version=_version_to_replace(request, form))
    if entry.version != form.original.version:
        # Saving over a later version leaves waiting what was proposed in it.
        later = get_entry(lexicon, pk, as_of=min(entry.version or 0, 2**31 - 1)) or Entry()
        entry = replace(entry, amendments=later.amendments)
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
        announce(request, changeset, _("Saved."))
        return redirect("site:entry", lexicon.slug, pk)
    return _form_page(request, lexicon, form)


@requires(Role.CURATOR)
def split_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    if request.method != "POST" and _was_removed(lexicon, pk):
        return redirect("site:entry", lexicon.slug, pk)
    opened_at = min([*numbers(request.POST.getlist("version")), 2**31 - 1])
    entry = entry_or_404(lexicon, pk, opened_at)
    chosen = {term.spelling: request.POST.get(f"term-{at}") for at, term in enumerate(entry.terms)}
    form = _SplitForm(request.POST or None, initial={"version": entry.version}, label_suffix="")
    if form.is_valid():
        with errors_on(form):
            places = _places(entry, chosen)
            moved, shared = (
                [term.spelling for term, place in places if place == wanted] for wanted in ("move", "both")
            )
            typed = {name: form.cleaned_data[name] for name in ("field", "definition", "reason")}
            new = curation.split_entry(lexicon, entry, moved, shared, actor=request.user, **typed)
            messages.success(
                request, WAITS if new.link else _("This entry was split off from entry %(id)s.") % {"id": pk}
            )
            return redirect("site:entry", lexicon.slug, new.id)
        # After a refusal the page shows the entry as it is now, so that a second try can succeed.
        entry = get_entry(lexicon, pk) or entry
        form.data = with_value(request.POST, version=entry.version)
    elif not form.is_bound:
        try:
            curation.require_settled(lexicon, [entry])
        except UserError as error:
            messages.error(request, str(error))
            return redirect("site:entry", lexicon.slug, pk)
    return render(request, "termbase/split.html", {"entry": entry, "form": form, "rows": _places(entry, chosen)})


@requires(Role.CURATOR)
@require_POST
def retire_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    """Deprecate an entry, or remove it."""
    form = VersionForm(request.POST)
    # If it is refused, the entry's page offers the reason again.
    request.session["unsaved_reason"] = request.POST.get("reason", "")[:2000]
    with errors_as_messages(request):
        typed = _cleaned(form)
        entry = entry_or_404(lexicon, pk, typed["version"])
        if "remove" in request.POST:
            changeset = curation.remove_entries(lexicon, [entry], actor=request.user, reason=typed["reason"])
            announce(request, changeset, _("Removed."))
        else:
            changeset = curation.deprecate_entry(lexicon, entry, actor=request.user, reason=typed["reason"])
            announce(request, changeset, _("Deprecated."))
        del request.session["unsaved_reason"]
    return redirect("site:entry", lexicon.slug, pk)


@requires(Role.CURATOR)
@require_POST
def restore_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        typed = _cleaned(_RestoreForm(request.POST))
        earlier = entry_or_404(lexicon, pk, typed["restored"])
        reason = typed["reason"] or message(
            "Restored the entry as it was after change %(number)s", number=str(typed["restored"])
        )
        changeset = curation.restore_entry(lexicon, earlier, typed["version"], actor=request.user, reason=reason)
        announce(request, changeset, _("Restored."))
    return redirect("site:entry", lexicon.slug, pk)


def _was_removed(lexicon: Lexicon, pk: int) -> bool:
    """Its own page then tells what became of it."""
    return pk < 2**63 and any(not entry.terms for entry in get_entries(lexicon, [pk], removed=True).values())


def _places(entry: Entry, chosen: dict[tuple[str, str], str | None]) -> list[tuple[EntryTerm, str]]:
    # A term that is alone in its language is usually the one with two meanings.
    usual = {term.spelling: "both" if len(entry.terms_in(term.language)) == 1 else "stay" for term in entry.terms}
    return [(term, chosen.get(term.spelling) or usual[term.spelling]) for term in entry.terms]


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UserError(message("That form was not complete. Reload the page and try again."))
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
