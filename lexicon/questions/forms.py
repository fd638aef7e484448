from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from extraction.languages import MINED_LANGUAGES
from lexicon.access.models import Lexicon
from lexicon.questions.directions import likely_direction
from lexicon.questions.posts import LONGEST_POST
from lexicon.termbase.decisions.effects import Relation
from lexicon.termbase.entries.entry import LONGEST_FIELD_NAME, LONGEST_TERM
from lexicon.termbase.entries.reading import languages_of
from lexicon.termbase.views.common import Number, numbers
from lexicon.web.templatetags.ui import language_name


class _Words(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=LONGEST_POST, widget=forms.Textarea({"rows": 2}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _term(language: str = "", **options: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off"} | ({"data-lang-from": language} if language else {}))
    return forms.CharField(required=False, max_length=LONGEST_TERM, widget=widget, **options)


def _quotation() -> _Words:
    told = _("Only you and the reviewers can read it, on this site. It is never exported or mailed.")
    return _Words(label=_("Sentence from your job"), help_text=told)


class AskForm(forms.Form):
    entry = Number(required=False)
    source = _term("#id_source_language", label=_("Term"))
    source_language = forms.CharField(label=_("Source language"), required=False, max_length=35, widget=forms.Select)
    target_language = forms.CharField(label=_("Target language"), required=False, max_length=35, widget=forms.Select)
    target = _term("#id_target_language", label=_("Your proposal"), help_text=_("Leave it empty if you only ask."))
    text = _Words(label=_("Comment"), help_text=_("Every member of this lexicon can read it."))
    quotation = _quotation()

    def __init__(self, lexicon: Lexicon, user: User, data: Any, initial: dict[str, str]) -> None:
        directions = list(lexicon.corpora.order_by("pk").values_list("source_language", "target_language"))
        known = [*(code for direction in directions for code in direction), *languages_of(lexicon)]
        codes = list(dict.fromkeys([*known, *MINED_LANGUAGES]))
        earlier = lexicon.questions.filter(askers__user=user).exclude(source="").order_by("-pk")
        habits = [*earlier.values_list("source_language", "target_language")[:1], *directions]
        source, target = likely_direction(initial.get("source", ""), initial.get("source_language", ""), habits, codes)
        super().__init__(data, initial={"source_language": source, "target_language": target} | initial)
        self.fields["source"].required = not self["entry"].value()
        for name in "source_language", "target_language":
            offered = dict.fromkeys(filter(None, [*codes, self[name].value()]))
            self.fields[name].widget.choices = [(code, language_name(code)) for code in offered]


class ReplyForm(forms.Form):
    text = _Words(label=_("Comment"))
    target = _term(label=_("Your proposal"))
    quotation = _quotation()


class AnswerForm(forms.Form):
    """Its template is written out, since a page has one for each question."""

    seen = Number()
    text = _Words(label=_("Comment"))
    target = _term(label=_("Translation"))
    source = _term(label=_("Term"))
    field = forms.CharField(label=_("Subject field"), required=False, max_length=LONGEST_FIELD_NAME)
    # The buttons beside a candidate or a proposal, and beside an entry.
    chosen = _term(label=_("Translation"))
    entry = Number(required=False)
    extended_entry = Number(required=False)
    # What the reviewer says once the termbase has asked: an entry's id for a synonym, and verdicts' ids.
    relation = forms.CharField(required=False, max_length=20)
    overruled = forms.CharField(required=False, max_length=2000)

    def arguments(self) -> dict[str, Any]:
        """Those of `answering.answer`."""
        given = self.cleaned_data
        entry = given["entry"] or given["extended_entry"]
        joined = numbers([given["relation"]])
        return {name: given[name] for name in ("seen", "text", "source", "field")} | {
            "target": "" if entry else given["chosen"] or given["target"],
            "entry": entry or next(iter(joined), None),
            "add_term": bool(given["extended_entry"]),
            "relation": Relation.CONCEPT if given["relation"] == Relation.CONCEPT and not entry else None,
            "overruled": numbers(given["overruled"].split()),
        }
