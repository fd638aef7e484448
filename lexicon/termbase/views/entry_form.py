"""The form for an entry, with a row for each term."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from extraction.languages import language_from_name
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.termbase.approval.amendments import applied, as_amended, current_value
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import LONGEST_TERM, MOST_TERMS, REMOVAL, Entry, EntryTerm, clean_language
from lexicon.termbase.models import Usage
from lexicon.termbase.views.common import LongText, Number, reason_field, subject_field
from lexicon.web.components import html_lang


class TermForm(forms.Form):
    """A row without text is no term. It has a pair of fields for each context of `original`, and one for a new one."""

    language = forms.CharField(
        label=gettext_lazy("Language"),
        required=False,
        max_length=60,
        widget=forms.TextInput({"list": "languages", "autocomplete": "off"}),
    )
    text = forms.CharField(label=gettext_lazy("Term"), required=False, max_length=LONGEST_TERM)
    usage = forms.ChoiceField(
        label=gettext_lazy("Usage"), required=False, choices=Usage.choices, initial=Usage.ADMITTED
    )
    part_of_speech = forms.CharField(
        label=gettext_lazy("Part of speech"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"list": "parts", "placeholder": gettext_lazy("Part of speech")}),
    )
    note = LongText(label=gettext_lazy("Note"))
    remove = forms.BooleanField(label=gettext_lazy("Remove"), required=False)

    def __init__(self, *args: Any, original: EntryTerm | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.original = original
        self._contexts = [*(original.contexts if original else ()), Context("")]
        for place, context in enumerate(self._contexts):
            self.fields[f"context_{place}"] = LongText(
                _("A sentence that uses the term"), label=pgettext("of a term", "Context"), initial=context.text
            )
            self.fields[f"document_{place}"] = forms.CharField(
                label=_("Document number"),
                required=False,
                initial=context.document,
                widget=forms.TextInput({"placeholder": _("Document number")}),
            )
        follows = {"lang": html_lang(self["language"].value() or ""), "data-lang-from": f"#{self['language'].auto_id}"}
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = field.label
            if name == "text" or name.startswith("context_"):
                field.widget.attrs |= follows

    def context_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"context_{place}"], self[f"document_{place}"]) for place in range(len(self._contexts))]

    def has_details(self) -> bool:
        return any(text.value() for text, _ in self.context_fields()) or bool(self["note"].value())

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("text") and not typed["remove"] and "language" in typed:
            try:
                typed["language"] = self._language(typed["language"])
            except UserError as error:
                self.add_error("language", str(error) if typed["language"] else _("Give the term's language."))

    def term(self) -> EntryTerm | None:
        typed, old = self.cleaned_data, self.original or EntryTerm("", "")
        if not typed.get("text") or typed["remove"]:
            return None
        contexts = (
            context.edited(_kept(typed[f"context_{place}"], context.text), typed[f"document_{place}"])
            for place, context in enumerate(self._contexts)
        )
        return replace(
            old,
            language=typed["language"],
            text=old.text if typed["text"] == old.text.replace("\r", "").replace("\n", "") else typed["text"],
            usage=typed["usage"],
            part_of_speech=typed["part_of_speech"],
            note=_kept(typed["note"], old.note),
            contexts=tuple(contexts),
        )

    def _language(self, typed: str) -> str:
        if self.original and typed == self.original.language:
            return typed
        code = clean_language(language_from_name(typed) or typed)
        # Any code is welcome, but a longer word is a name that we do not know, or a slip.
        if len(code.partition("-")[0]) > 3:
            raise UserError(
                message("%(typed)s is not a language. Give its code, such as ja, zh or en-GB.", typed=repr(typed))
            )
        return code


class _TermRows(forms.BaseFormSet):  # type: ignore[type-arg]
    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return {"original": dict(enumerate(self.form_kwargs["originals"])).get(-1 if index is None else index)}


_TermFormSet = forms.formset_factory(TermForm, _TermRows, extra=0, max_num=MOST_TERMS, absolute_max=MOST_TERMS + 10)


class EntryForm(forms.Form):
    """`original` is the version of the entry that the form was first filled from."""

    field = subject_field()
    definition = LongText(label=gettext_lazy("Definition"))
    note = LongText(label=gettext_lazy("Note"))
    reason = reason_field()
    version = Number(required=False)
    token = forms.CharField(required=False, max_length=32, widget=forms.HiddenInput, initial=lambda: uuid4().hex)

    def __init__(
        self,
        original: Entry,
        data: QueryDict | None = None,
        blank_rows: list[dict[str, str]] | None = None,
        *,
        amended: bool = False,
    ) -> None:
        """With `amended` it is filled in as the amendments propose, and changing a value back withdraws one."""
        self.original = original
        self._amendments = original.amendments if amended else ()
        self._shown = as_amended(original, self._amendments)
        initial = {name: getattr(self._shown, name) for name in ("field", "definition", "note", "version")}
        super().__init__(data, initial=initial, label_suffix="")
        removed = {one.spelling for one in self._amendments if one.what == REMOVAL}
        names = ("language", "text", "usage", "part_of_speech", "note")
        rows = [
            {name: getattr(term, name) for name in names} | {"remove": term.spelling in removed}
            for term in self._shown.terms
        ]
        originals = {"originals": self._shown.terms}
        self.terms = _TermFormSet(data, initial=rows + (blank_rows or []), prefix="terms", form_kwargs=originals)

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.terms.is_valid()])

    def entry(self) -> Entry:
        typed, old = self.cleaned_data, self._shown
        entry = replace(
            old,
            terms=tuple(term for row in self.terms if (term := row.term())),
            field=typed["field"],
            definition=_kept(typed["definition"], old.definition),
            note=_kept(typed["note"], old.note),
        )
        proposed = applied(self.original, self._amendments)
        altered = [one for one in self._amendments if current_value(entry, one) != current_value(proposed, one)]
        return replace(entry, amendments=tuple(one for one in old.amendments if one not in altered))


def _kept(typed: str, stored: str) -> str:
    """A browser rewrites line ends, which is no edit."""
    return stored if typed.splitlines() == stored.splitlines() else typed
