"""Retraining the validator on the team's decisions, comparing it with the one in use, and switching."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.messages import Text, message, sentences
from lexicon.mining.models import Method
from lexicon.mining.validators.selection import validator_in_use
from lexicon.mining.validators.training import (
    MIN_DECISIONS,
    retrain,
    switch_validator,
    training_decisions,
    with_precision,
)
from lexicon.web.components import Chart, paginate

_MEASURES = {
    "precision": _("Precision"),
    "recall": _("Recall"),
    "f": _("F measure"),
    "auc": _("Area under the ROC curve"),
}


class _PrecisionForm(forms.Form):
    precision = forms.FloatField(
        label=_("Wanted precision, in percent"),
        min_value=50,
        max_value=99.9,
        initial=95,
        help_text=_("How many of the validated pairs should be right. The higher it is, the fewer are validated."),
    )

    def clean_precision(self) -> float:
        return float(self.cleaned_data["precision"]) / 100


@requires(Role.CURATOR)
def validators(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = _PrecisionForm(request.POST or None)
    if form.is_valid():
        try:
            retrain(lexicon, actor=request.user, precision=form.cleaned_data["precision"])
            return redirect("mining:validators", lexicon.slug)
        except UserError as error:
            form.add_error(None, str(error))
    trained = lexicon.validators.filter(method=Method.WIDE).defer("parameters")
    context = {
        "form": form,
        "page": paginate(request, trained.order_by("-pk")),
        "in_use": validator_in_use(lexicon, Method.WIDE),
        "job": lexicon.jobs.filter(kind="train").first(),
        "decisions": training_decisions(lexicon).count(),
        "fewest": MIN_DECISIONS,
    }
    return render(request, "mining/validators.html", context)


@requires(Role.CURATOR)
def validator(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    validator = get_object_or_404(lexicon.validators, pk=pk)
    comparison = validator.comparison
    wanted = round(100 * comparison.get("wanted_precision", 0.95), 1)
    form = _PrecisionForm(request.POST or None, initial={"precision": f"{wanted:g}"})
    if form.is_valid():
        try:
            copy = with_precision(validator, form.cleaned_data["precision"], actor=request.user)
            return redirect("mining:validator", lexicon.slug, copy.pk)
        except UserError as error:
            form.add_error(None, str(error))
    context: dict[str, Any] = {"validator": validator, "comparison": comparison, "form": form}
    if comparison:
        old, new = comparison["old"], comparison["new"]
        context["measures"] = [(label, old[name], new[name]) for name, label in _MEASURES.items()]
        context["curves"] = [
            _curve(message("Precision by threshold"), old, new, 1),
            _curve(message("Recall by threshold"), old, new, 2),
        ]
    return render(request, "mining/validator.html", context)


@requires(Role.CURATOR)
@require_POST
def switch(request: MemberRequest, lexicon: Lexicon, pk: int | None = None) -> HttpResponse:
    chosen = None if pk is None else get_object_or_404(lexicon.validators, pk=pk)
    try:
        method = Method.PAPER if request.POST.get("method") == Method.PAPER else Method.WIDE
        jobs = switch_validator(lexicon, chosen, actor=request.user, method=method)
        if chosen:
            said = [message("Validator %(validator)s is now in use.", validator=chosen.pk)]
        else:
            said = [message("The shipped validator is now in use.")]
        if jobs:
            said.append(message("The corpora are being rescored, and no decision changes."))
        messages.success(request, str(sentences(said)))
    except UserError as error:
        messages.error(request, str(error))
    return redirect("mining:validators", lexicon.slug)


def _curve(title: Text, old: dict[str, Any], new: dict[str, Any], column: int) -> Chart:
    sides = {pgettext("validator", "New"): new, pgettext("validator", "Old"): old}
    series = {name: [point[column] for point in side["curve"]] for name, side in sides.items()}
    return Chart(title, "line", [f"{point[0]:.2f}" for point in new["curve"]], series, percent=True)
