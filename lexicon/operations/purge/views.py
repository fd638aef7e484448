"""The record of purges, and the form that starts one."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.operations.purge.steps import documents_to_purge, start_purge
from lexicon.web.components import paginate


class PurgeForm(forms.Form):
    number = forms.CharField(max_length=200, help_text="The publication number, or the file's name.")
    family = forms.BooleanField(
        label="With its whole family", required=False, help_text="A translation tells as much as the original."
    )
    reason = forms.CharField(max_length=500, help_text="For the record, which curators can read.")


@requires(Role.CURATOR)
def purges(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    """Curators read the record. An administrator is shown what would go, and then confirms."""
    initial = {"number": request.GET.get("number", ""), "family": True}
    form = PurgeForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_bound and not request.user.is_superuser:
        raise PermissionDenied("Only an administrator can purge.")
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        if "confirmed" in request.POST:
            return redirect(start_purge(lexicon, actor=request.user, **form.cleaned_data)[0])
        doomed = documents_to_purge(lexicon, form.cleaned_data["number"], family=form.cleaned_data["family"])
        context |= {"confirming": True, "documents": doomed}
    page = paginate(request, lexicon.purges.select_related("job").order_by("-pk"))
    return render(request, "operations/purges.html", {**context, "page": page})
