"""Form fields and small helpers that several pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lexicon.access.models import Lexicon
from lexicon.access.permissions import MemberRequest
from lexicon.errors import UserError
from lexicon.messages import Text
from lexicon.termbase.entries.entry import LONGEST_TEXT, Entry
from lexicon.termbase.entries.reading import get_entry
from lexicon.termbase.history.releases import resolve_moment
from lexicon.termbase.history.undo import may_undo
from lexicon.termbase.models import Changeset

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WAITS = gettext_lazy("Saved as a proposal. It takes effect when someone else approves it under Approvals.")


class LongText(forms.CharField):
    def __init__(self, placeholder: "StrOrPromise" = "", **options: Any) -> None:
        widget = forms.Textarea({"rows": 1, "placeholder": placeholder})
        super().__init__(required=False, max_length=LONGEST_TEXT, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def reason_field() -> forms.CharField:
    widget = forms.TextInput({"placeholder": gettext_lazy("Why, for the history")})
    return forms.CharField(label=gettext_lazy("Reason"), required=False, max_length=2000, widget=widget)


def subject_field(**options: Any) -> forms.CharField:
    """It offers the names in `termbase/field_names.html`, and takes a new one too."""
    widget = forms.TextInput({"list": "field-names", "autocomplete": "off", "placeholder": gettext_lazy("None")})
    return forms.CharField(
        **{"label": gettext_lazy("Subject field"), **options}, required=False, max_length=200, widget=widget
    )


class Number(forms.IntegerField):
    """An id or a version that a page hands back."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**31 - 1, **options)


class VersionForm(forms.Form):
    version = Number()
    reason = reason_field()


def numbers(values: list[str]) -> list[int]:
    return list(dict.fromkeys(int(value) for value in values if value.isdecimal() and len(value) < 18))


def with_value(data: QueryDict, **values: object) -> QueryDict:
    """What was posted, but for the hidden values that tell what its sender has seen."""
    changed = data.copy()
    for name, value in values.items():
        changed[name] = str(value)
    return changed


def entry_or_404(lexicon: Lexicon, pk: int, as_of: int | None = None) -> Entry:
    entry = get_entry(lexicon, pk, as_of=as_of) if pk < 2**63 else None
    if entry is None:
        raise Http404
    return entry


def asked_moment(request: HttpRequest, lexicon: Lexicon, name: str = "as_of") -> int | None:
    return resolve_moment(lexicon, request.GET.get(name, ""))


@contextmanager
def errors_on(form: forms.BaseForm) -> Iterator[None]:
    """A refusal is shown on the form, which keeps what was typed."""
    try:
        yield
    except UserError as error:
        form.add_error(None, str(error))


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def announce(request: MemberRequest, changeset: Changeset | None, done: Text) -> None:
    """`done` is said only if it is so."""
    if not changeset:
        messages.info(request, _("There was nothing to change."))
        return
    said = str(WAITS) if changeset.waiting else str(done)
    if may_undo(changeset, request.user, request.role):
        undo = reverse("termbase:undo", args=[changeset.lexicon.slug, changeset.number])
        said = format_html(
            '{} <a href="{}">{}</a>', said, undo, _("Undo change %(number)s") % {"number": changeset.number}
        )
    messages.success(request, said)
