"""The list of entries, which is also the page of search results."""

from collections import Counter
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.termbase.entries.entry import LONGEST_TERM, Entry, by_usage
from lexicon.termbase.history.field_names import field_names
from lexicon.termbase.history.releases import resolve_moment
from lexicon.termbase.models import State, Usage
from lexicon.termbase.search import Filters, Found, search
from lexicon.termbase.views.common import numbers
from lexicon.web.templatetags.ui import language_name

_PER_PAGE = 50
_MOST_COLUMNS = 5
_NONE = "(none)"


class FilterForm(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Search"),
        required=False,
        max_length=LONGEST_TERM,
        widget=forms.SearchInput({"placeholder": gettext_lazy("Any part of a term"), "size": 22}),
    )
    language = forms.CharField(
        label=gettext_lazy("Language"), required=False, max_length=35, widget=forms.Select({"data-autosubmit": ""})
    )
    field = forms.CharField(
        label=gettext_lazy("Subject field"), required=False, widget=forms.Select({"data-autosubmit": ""})
    )
    usage = forms.ChoiceField(
        label=gettext_lazy("Usage"),
        required=False,
        choices=[("", gettext_lazy("Any")), *((value or _NONE, label) for value, label in Usage.choices)],
        widget=forms.Select({"data-autosubmit": ""}),
    )
    state = forms.ChoiceField(
        label=pgettext_lazy("of a term", "State"),
        required=False,
        choices=[("", gettext_lazy("Any")), *State.choices],
        widget=forms.Select({"data-autosubmit": ""}),
    )
    as_of = forms.CharField(
        label=gettext_lazy("As of"),
        required=False,
        widget=forms.TextInput({"list": "moments", "placeholder": gettext_lazy("Release or date"), "size": 17}),
    )

    def __init__(self, lexicon: Lexicon, data: QueryDict) -> None:
        super().__init__(data, label_suffix="")
        self.lexicon = lexicon

    def offer_choices(self, languages: list[str]) -> None:
        """Whatever was asked for is among them: the past may have had other fields."""
        current = self.lexicon.subject_fields.values_list("name", flat=True)
        codes = dict.fromkeys(filter(None, [*languages, self.data.get("language")]))
        names = [*(field_names(self.lexicon) if self.data.get("as_of") else current), _NONE, self.data.get("field")]
        self.fields["language"].widget.choices = [("", _("All")), *((code, language_name(code)) for code in codes)]
        self.fields["field"].widget.choices = [
            ("", _("All")),
            *((name, _("(none)") if name == _NONE else name) for name in dict.fromkeys(names) if name),
        ]

    def clean_as_of(self) -> int | None:
        try:
            return resolve_moment(self.lexicon, self.cleaned_data["as_of"])
        except UserError as error:
            raise forms.ValidationError(str(error)) from None

    def filters(self) -> Filters:
        asked = self.cleaned_data
        field, usage = ({"": None, _NONE: ""}.get(asked[name], asked[name]) for name in ("field", "usage"))
        return Filters(asked["language"], field, usage, asked["state"], asked["as_of"])


@requires(Role.VIEWER)
def entries(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = FilterForm(lexicon, request.GET)
    number = min(max([*numbers(request.GET.getlist("page")), 1]), 1_000_000)
    found, filters = Found([], 0, True, []), Filters()
    if form.is_valid():
        filters = form.filters()
        found = search(lexicon, form.cleaned_data["q"], filters, offset=(number - 1) * _PER_PAGE, limit=_PER_PAGE)
    form.offer_choices(found.languages)
    context = {
        "form": form,
        "found": found,
        "query": form.cleaned_data.get("q", ""),
        "filtered": any(request.GET.get(name) for name in form.fields),
        "as_of": filters.as_of,
        "moment": filters.as_of and lexicon.changesets.get(number=filters.as_of),
        "page": Paginator(range(found.total), _PER_PAGE).get_page(number),
        "releases": lexicon.releases.all(),
        **entry_table(found.entries, first=filters.language),
    }
    return render(request, "termbase/entries.html", context)


def entry_table(entries: list[Entry], first: str = "") -> dict[str, Any]:
    """The context of `termbase/entry_table.html`: a column for each language, and one for the rest if they are many."""
    counts = Counter(code for entry in sorted(entries, key=lambda entry: entry.id or 0) for code in entry.languages)
    codes = sorted(counts, key=lambda code: (code != first, -counts[code]))
    # The commonest get a column, but in the entries' own order, which puts the source language first.
    columns = sorted((code for code in counts if code in codes[:_MOST_COLUMNS]), key=lambda code: code != first)
    rows = [
        (
            entry,
            [by_usage([term for term in entry.terms if term.language == code]) for code in columns],
            [term for term in entry.terms if term.language not in columns],
        )
        for entry in entries
    ]
    return {"columns": columns, "rows": rows, "has_others": len(columns) < len(codes)}
