"""The subject fields of a lexicon."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.messages import message
from lexicon.termbase import large_changes
from lexicon.termbase.entries.entry import LONGEST_FIELD_NAME
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.subject_fields import (
    change_field,
    check_renaming,
    create_field,
    delete_field,
    entries_in,
)
from lexicon.termbase.views.common import announce, errors_on


class _FieldForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=LONGEST_FIELD_NAME)
    ipc_prefixes = forms.CharField(
        label=gettext_lazy("IPC prefixes"),
        required=False,
        max_length=5000,
        help_text=gettext_lazy(
            "Such as H01L, H10 or G03F 7/. The longest prefix that fits a patent decides its field."
        ),
    )


@requires(Role.VIEWER)
def fields(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    if request.method == "POST":
        require_role(request, Role.CURATOR)
    form = _FieldForm(request.POST or None, label_suffix="")
    if form.is_valid():
        with errors_on(form):
            messages.success(request, _("Added %(field)s.") % {"field": create_field(lexicon, **form.cleaned_data)})
            return redirect("termbase:fields", lexicon.slug)
    return _list_page(request, lexicon, form)


@requires(Role.CURATOR)
def field(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    if "seen" in request.POST and not lexicon.subject_fields.filter(pk=pk).exists():
        messages.error(request, _("Someone else has deleted that subject field. You can add it again here."))
        return _list_page(request, lexicon, _FieldForm(request.POST, label_suffix=""))
    field = get_object_or_404(lexicon.subject_fields, pk=pk)
    initial = {"name": field.name, "ipc_prefixes": ", ".join(field.ipc_prefixes)}
    seen = " ".join(f"{field.name} ({initial['ipc_prefixes']})".split())
    form = _FieldForm(request.POST or None, initial=initial, label_suffix="")
    if form.is_valid():
        with errors_on(form):
            if request.POST.get("seen", seen) != seen:
                prefixes = initial["ipc_prefixes"] or message("no IPC prefixes")
                raise Stale(
                    message(
                        "Not saved: someone else has changed this field to %(name)s (%(prefixes)s). Save again to "
                        "replace that.",
                        name=field.name,
                        prefixes=prefixes,
                    )
                )
            if "delete" in request.POST:
                delete_field(field)
                messages.success(request, _("Deleted %(field)s.") % {"field": field})
            elif form.cleaned_data["name"] != field.name and large_changes.is_large(entries_in(lexicon, field.name)):
                check_renaming(lexicon, field.name, form.cleaned_data["name"])
                # Saved now, or the job would write them over what a colleague saves while it is queued.
                change_field(field, field.name, form.cleaned_data["ipc_prefixes"], actor=request.user)
                task = large_changes.rename_field.task(field.name, form.cleaned_data["name"])
                return redirect(
                    large_changes.start(lexicon, task, message("Rename %(field)s", field=field), actor=request.user)
                )
            elif changeset := change_field(field, **form.cleaned_data, actor=request.user):
                announce(
                    request,
                    changeset,
                    _("Renamed %(field)s to %(name)s.") % {"field": field, "name": form.cleaned_data["name"]},
                )
            else:
                messages.success(request, _("Saved %(field)s.") % {"field": field})
            return redirect("termbase:fields", lexicon.slug)
    return render(request, "termbase/field.html", {"form": form, "field": field, "seen": seen})


def _list_page(request: MemberRequest, lexicon: Lexicon, form: _FieldForm) -> HttpResponse:
    counts = dict(entry_revisions(lexicon).values_list("field").annotate(Count("pk")))
    rows = [(field, counts.get(field.name, 0)) for field in lexicon.subject_fields.all()]
    return render(request, "termbase/fields.html", {"form": form, "rows": rows, "unassigned": counts.get("", 0)})
