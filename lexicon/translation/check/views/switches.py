"""The page of what a lexicon's check leaves alone."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.models import Concept
from lexicon.translation.check.findings import Kind
from lexicon.translation.check.switches import set_checked, set_skipped_kinds, skipped_kinds
from lexicon.translation.models import Dismissal, UncheckedEntry

_ENTRIES_PER_PAGE = 100


class _KindsForm(forms.Form):
    checked = forms.MultipleChoiceField(
        label=_("Kinds to report"), choices=Kind.choices, required=False, widget=forms.CheckboxSelectMultiple
    )


@requires(Role.VIEWER)
def settings(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    dismissals = Dismissal.objects.filter(lexicon=lexicon)
    if request.method == "POST":
        require_role(request, Role.CURATOR)
        if "restore" in request.POST:
            dismissals.filter(kind=request.POST["restore"], actor_name=request.POST.get("by", "")).delete()
            messages.success(request, _("Those findings will be reported again."))
        elif "save" in request.POST and (form := _KindsForm(request.POST)).is_valid():
            set_skipped_kinds(lexicon, set(Kind.values) - set(form.cleaned_data["checked"]))
            messages.success(request, _("Saved."))
        return redirect("translation:check_settings", lexicon.slug)
    skipped = skipped_kinds(lexicon)
    form = _KindsForm(initial={"checked": [kind for kind in Kind if kind not in skipped]})
    form.fields["checked"].disabled = request.role < Role.CURATOR
    marked = UncheckedEntry.objects.filter(lexicon=lexicon).order_by("-pk")
    page = Paginator(marked, _ENTRIES_PER_PAGE).get_page(request.GET.get("page"))
    entries = get_entries(lexicon, [one.concept_id for one in page])
    groups = dismissals.values("kind", "actor_name").annotate(count=Count("pk"), latest=Max("created_at"))
    context = {
        "form": form,
        "page": page,
        "unchecked": [(one, entries[one.concept_id]) for one in page if one.concept_id in entries],
        "dismissals": [(Kind(group["kind"]), group) for group in groups.order_by("-latest")],
    }
    return render(request, "translation/check_settings.html", context)


@requires(Role.CURATOR)
@require_POST
def switch_entry(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    concept = get_object_or_404(Concept, lexicon=lexicon, pk=pk)
    is_checked = "unchecked" not in request.POST
    set_checked(concept, is_checked, actor=request.user)
    messages.success(
        request, _("The entry is checked again.") if is_checked else _("The term check now passes over the entry.")
    )
    return (
        redirect("translation:check_settings", lexicon.slug) if "from_settings" in request.POST else redirect(concept)
    )
