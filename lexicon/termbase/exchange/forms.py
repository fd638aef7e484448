"""The forms of the import and export pages, and the fields that the other pages which take a file share with them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from extraction.languages import MINED_LANGUAGES
from lexicon.access.lexicons import lexicons_of
from lexicon.access.models import Lexicon
from lexicon.formats.glossaries import FORMATS
from lexicon.termbase.entries.reading import languages_of
from lexicon.termbase.exchange.exporting import Selection
from lexicon.termbase.exchange.planning import ImportOptions
from lexicon.termbase.exchange.plans import OnConflict
from lexicon.termbase.history.field_names import field_names
from lexicon.web.templatetags.ui import language_name
from lexicon.web.uploads import encoding_field

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Choices = list[tuple[str, str]]

_USUAL_LANGUAGES = (*MINED_LANGUAGES, "zh-TW", "ko", "it", "pt", "ru", "nl")
_AT_ONCE = {"data-autosubmit": ""}


def language_choices(codes: Sequence[str]) -> Choices:
    return [(code, f"{language_name(code)} ({code})") for code in dict.fromkeys(codes)]


def all_languages(lexicon: Lexicon) -> Choices:
    return language_choices([*_USUAL_LANGUAGES, *languages_of(lexicon)])


def format_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=gettext_lazy("Format"), choices=lambda: [(name, str(format.label)) for name, format in FORMATS.items()]
    )


class LexiconForm(forms.Form):
    """Fills whichever of the fields source, target, release, field and fallback a subclass has."""

    def __init__(self, lexicon: Lexicon, user: User, *data: Any) -> None:
        super().__init__(*data)
        self.lexicon = lexicon
        self._others = {other.slug: other for other in lexicons_of(user).exclude(pk=lexicon.pk)}
        languages = all_languages(lexicon)
        self.offer("source", languages)
        self.offer("target", languages)
        self.offer("release", [(name, name) for name in lexicon.releases.values_list("name", flat=True)])
        self.offer("field", [(name, name) for name in field_names(lexicon)])
        self.offer("fallback", [(slug, other.name) for slug, other in self._others.items()])
        if "source" in self.fields and self.fields["source"].required:
            self.initial.update(zip(("source", "target"), _usual_direction(lexicon), strict=True))

    def offer(self, name: str, choices: Choices) -> None:
        """An optional field with nothing to choose from is not shown."""
        if isinstance(field := self.fields.get(name), forms.ChoiceField):
            field.choices = [*field.choices, *choices]  # type: ignore[misc]
            if not choices:
                field.widget = forms.HiddenInput()

    def lexicons(self) -> list[Lexicon]:
        fallback = self.cleaned_data.get("fallback")
        return [self.lexicon, *([self._others[fallback]] if fallback else [])]


def optional_choice(
    label: "StrOrPromise", nothing: "StrOrPromise", help_text: "StrOrPromise" = ""
) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", nothing)], required=False, help_text=help_text)


def fallback_field() -> forms.ChoiceField:
    return optional_choice(
        gettext_lazy("Second lexicon"),
        gettext_lazy("None"),
        gettext_lazy("It serves for the source terms that this lexicon lacks."),
    )


def _usual_direction(lexicon: Lexicon) -> Sequence[str]:
    if newest := lexicon.corpora.order_by("-pk").values_list("source_language", "target_language").first():
        return newest
    codes = sorted(languages_of(lexicon), key=lambda code: (*_USUAL_LANGUAGES, code).index(code))
    return codes[:2] if len(codes) > 1 else MINED_LANGUAGES[:2]


class UploadForm(LexiconForm):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "XLSX, CSV, TSV, Word tables, TBX, MultiTerm XML, SDLTB or OmegaT, also in a package or archive."
        ),
    )
    source = optional_choice(
        gettext_lazy("Language of the first column"),
        gettext_lazy("As the file says"),
        gettext_lazy("Only for a file that names no languages."),
    )
    target = optional_choice(gettext_lazy("Language of the second column"), gettext_lazy("As the file says"))


class PreviewForm(forms.Form):
    """Every field changes the preview, and so submits it."""

    upload = forms.CharField(widget=forms.HiddenInput)
    source = forms.CharField(label=gettext_lazy("Source language"), required=False, widget=forms.Select(_AT_ONCE))
    target = forms.CharField(label=gettext_lazy("Target language"), required=False, widget=forms.Select(_AT_ONCE))
    sheet = forms.CharField(label=gettext_lazy("Sheet"), required=False, strip=False, widget=forms.Select(_AT_ONCE))
    encoding = encoding_field(widget=forms.Select(_AT_ONCE))
    header_row = forms.TypedChoiceField(
        label=gettext_lazy("Header"),
        choices=lambda: [
            ("", _("Find it")),
            (0, _("There is none")),
            *((n, _("Row %(number)s") % {"number": n}) for n in range(1, 11)),
        ],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.Select(_AT_ONCE),
    )
    conflicts = forms.ChoiceField(
        label=gettext_lazy("Conflicting entries"),
        choices=OnConflict.choices,
        required=False,
        widget=forms.Select(_AT_ONCE),
    )
    proposed = forms.BooleanField(
        label=gettext_lazy("Import as proposed"), required=False, widget=forms.CheckboxInput(_AT_ONCE)
    )

    whole_cells = forms.BooleanField(
        label=gettext_lazy("Do not split cells"), required=False, widget=forms.CheckboxInput(_AT_ONCE)
    )
    sheet_fields = forms.BooleanField(
        label=gettext_lazy("Sheet names are subject fields"), required=False, widget=forms.CheckboxInput(_AT_ONCE)
    )
    no_check = forms.BooleanField(
        label=gettext_lazy("Take terms that look wrong"), required=False, widget=forms.CheckboxInput(_AT_ONCE)
    )

    def offer(self, languages: Choices, sheets: Sequence[str]) -> None:
        """What can be chosen is known only once the file has been read."""
        for name in "source", "target":
            self.fields[name].widget.choices = [("", _("As the file says")), *languages]
        self.fields["sheet"].widget.choices = [("", _("All")), *zip(sheets, sheets, strict=True)]

    def options(self, columns: Sequence[str]) -> ImportOptions:
        chosen = self.cleaned_data
        return ImportOptions(
            source=chosen["source"],
            target=chosen["target"],
            columns=tuple(columns) if any(columns) else (),
            header_row=chosen["header_row"],
            sheets=(chosen["sheet"],) if chosen["sheet"] else (),
            split_synonyms=not chosen["whole_cells"],
            sheet_fields=chosen["sheet_fields"],
            check_languages=not chosen["no_check"],
            proposed=chosen["proposed"],
            conflicts=chosen["conflicts"] or OnConflict.SKIP.value,
        )


class ExportForm(LexiconForm):
    format = format_field()
    first = optional_choice(gettext_lazy("Source language"), gettext_lazy("Any"))
    others = forms.MultipleChoiceField(
        label=gettext_lazy("Other languages"), required=False, widget=forms.CheckboxSelectMultiple
    )
    field = optional_choice(gettext_lazy("Subject field"), gettext_lazy("All"))
    state = forms.ChoiceField(
        label=pgettext_lazy("of a term", "State"),
        choices=[
            ("approved", gettext_lazy("Approved terms")),
            ("proposed", gettext_lazy("Entries with proposed terms")),
            ("all", gettext_lazy("All")),
        ],
        required=False,
    )
    release = optional_choice(gettext_lazy("Release"), gettext_lazy("None: the lexicon as it is"))
    as_of = forms.DateField(
        label=gettext_lazy("As it was at the end of"), required=False, widget=forms.DateInput({"type": "date"})
    )
    changed_since = forms.DateField(
        label=gettext_lazy("Only what changed after"), required=False, widget=forms.DateInput({"type": "date"})
    )
    fallback = fallback_field()
    field_order = ("format", "state", "first", "others", "as_of", "changed_since", "release", "field")

    def __init__(self, lexicon: Lexicon, user: User, *data: Any) -> None:
        super().__init__(lexicon, user, *data)
        self._codes = languages_of(lexicon)
        self.offer("first", language_choices(self._codes))
        self.offer("others", language_choices(self._codes))
        self.fields["others"].help_text = _("Tick none for all. OmegaT and DeepL glossaries hold two languages.")

    def selection(self) -> Selection:
        chosen = self.cleaned_data
        languages = [chosen["first"], *(chosen["others"] or self._codes)] if chosen["first"] else chosen["others"]
        return Selection(
            languages=tuple(languages),
            fields=(chosen["field"],) if chosen["field"] else (),
            state=chosen["state"] or "approved",
            release=chosen["release"],
            as_of=str(chosen["as_of"] or ""),
            changed_since=str(chosen["changed_since"] or ""),
        )
