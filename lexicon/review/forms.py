import math
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon.access.models import Lexicon, Member
from lexicon.review.assignments import LONGEST_COMMENT, reviewers_of
from lexicon.review.queue.order import Place
from lexicon.termbase.decisions.effects import Relation
from lexicon.termbase.decisions.precedence import OnConflict
from lexicon.termbase.models import Verdict

MOST_IN_BULK = 10_000
_LONGEST_TRAIL = 100


class TrailItem(NamedTuple):
    """Something that a reviewer did in the queue, and can take back. A skip has no changeset."""

    changeset: int
    address: str
    place: str


def write_place(place: Place | None) -> str:
    return f"{place.usefulness!r}:{place.id}" if place else ""


def read_place(text: str) -> Place | None:
    """Anything but a place means the head of the queue."""
    usefulness, _colon, pk = text.partition(":")
    try:
        place = Place(float(usefulness), int(pk))
    except ValueError:
        return None
    return place if math.isfinite(place.usefulness) else None


def write_trail(trail: list[TrailItem]) -> str:
    return " ".join(f"{step.changeset}/{step.address}/{step.place}" for step in trail[-_LONGEST_TRAIL:])


class StepForm(forms.Form):
    """What the review screen sends. The browser holds the place and the trail, so each tab has its own."""

    action = forms.ChoiceField(
        choices=[
            (name, name)
            for name in ["accept", "reject", "correct", "skip", "undo", "show", "restart", "comment", "assign"]
        ]
    )
    pair = forms.CharField(required=False)
    place = forms.CharField(required=False)
    trail = forms.RegexField(r"^([0-9]{1,9}/[-0-9_]+/[-+0-9.e:]*( |$))*$", required=False)
    field = forms.CharField(required=False)
    reason = forms.CharField(required=False)
    source = forms.CharField(required=False)
    target = forms.CharField(required=False)
    relation = forms.ChoiceField(choices=Relation.choices, required=False)
    concept = forms.IntegerField(min_value=1, max_value=2**62, required=False)
    rival = forms.CharField(required=False)
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False)
    member = forms.IntegerField(required=False)
    # The pair's verdicts and the term's assignee, as the screen showed them.
    seen = forms.RegexField(r"^([0-9]{1,18}( |$))*$", required=False)
    assignee = forms.IntegerField(required=False)
    on_conflict = forms.ChoiceField(choices=OnConflict.choices, required=False)

    def clean_seen(self) -> list[int]:
        return [int(pk) for pk in self.cleaned_data["seen"].split()]

    def clean_trail(self) -> list[TrailItem]:
        steps = (text.split("/") for text in self.cleaned_data["trail"].split())
        return [TrailItem(int(number), address, place) for number, address, place in steps]


class _MemberField(forms.ModelChoiceField[Member]):
    def label_from_instance(self, obj: Member) -> str:
        return obj.user.get_full_name() or obj.user.get_username()


class BulkForm(forms.Form):
    action = forms.ChoiceField(
        label=_("What to do"),
        choices=[
            (Verdict.ACCEPTED, _("Accept them")),
            (Verdict.REJECTED, _("Reject them")),
            ("assign", _("Assign their terms")),
        ],
    )
    limit = forms.IntegerField(
        label=_("At most"),
        min_value=1,
        max_value=MOST_IN_BULK,
        initial=1000,
        help_text=_("The most useful come first."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=500,
        required=False,
        help_text=_("A rejection needs one."),
        widget=forms.TextInput({"hx-preserve": True}),  # It stays when the filters change.
    )
    subject_field = forms.ChoiceField(label=_("For subject field"), required=False)
    relation = forms.ChoiceField(
        label=_("When accepting, a rival of a known translation is"),
        choices=[("", _("Left for a person to decide")), *Relation.choices],
        required=False,
    )
    member = _MemberField(
        Member.objects.none(), label=_("When assigning, give them to"), required=False, empty_label=_("Nobody")
    )

    def __init__(self, data: Any, lexicon: Lexicon, field: str) -> None:
        super().__init__(data, initial={"subject_field": field})
        fields, members = self.fields["subject_field"], self.fields["member"]
        assert isinstance(fields, forms.ChoiceField) and isinstance(members, _MemberField)
        fields.choices = [("", _("Every field")), *lexicon.subject_fields.values_list("name", "name")]
        members.queryset = reviewers_of(lexicon)
