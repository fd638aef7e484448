"""The record of purges, and the form that starts one."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora.lookup import described
from lexicon.errors import UserError
from lexicon.operations.purge.preview import Preview
from lexicon.operations.purge.steps import start_purge
from lexicon.operations.purge.targets import Target
from lexicon.web.components import paginate


class PurgeForm(forms.Form):
    number = forms.CharField(
        label=gettext_lazy("Document"),
        max_length=1000,
        help_text=gettext_lazy("The publication number, the file's name or path, or id:12."),
    )
    family = forms.BooleanField(
        label=gettext_lazy("With its whole family"),
        required=False,
        help_text=gettext_lazy("A translation tells as much as the original."),
    )
    reason = forms.CharField(
        label=gettext_lazy("Reason"), max_length=500, help_text=gettext_lazy("For the record, which curators can read.")
    )


@requires(Role.CURATOR)
def purges(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    """Curators read the record. An administrator is shown what would go, and then confirms."""
    initial = {"number": request.GET.get("number", ""), "family": True}
    form = PurgeForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_bound and not request.user.is_superuser:
        raise PermissionDenied(_("Only an administrator can purge."))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            target = Target.named(lexicon, [form.cleaned_data["number"]], family=form.cleaned_data["family"])
            if "confirmed" in request.POST:
                return redirect(start_purge(target, actor=request.user, reason=form.cleaned_data["reason"])[1])
            documents = list(map(described, target.documents))
            context |= {"preview": Preview.of(target), "documents": documents, "cited": target.cited_numbers}
        except UserError as error:
            form.add_error("number", str(error))
    page = paginate(request, lexicon.purges.select_related("job").order_by("-pk"))
    return render(request, "operations/purges.html", {**context, "page": page})
