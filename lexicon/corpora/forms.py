from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon.corpora.models import Corpus


class NewCorpusForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    source = forms.CharField(label=_("Source language"), max_length=35, help_text=_("A code or a name: ja, Japanese."))
    target = forms.CharField(
        label=_("Target language"), max_length=35, help_text=_("zh is Simplified, zh-TW Traditional.")
    )
    unpublished = forms.BooleanField(
        label=_("Unpublished"), required=False, help_text=Corpus._meta.get_field("unpublished").help_text
    )


class CorpusForm(forms.Form):
    """It sends back what it showed, so that an old page cannot undo a colleague's mark."""

    name = forms.CharField(label=_("Name"), max_length=200, show_hidden_initial=True)
    unpublished = forms.BooleanField(
        label=_("Unpublished"),
        required=False,
        show_hidden_initial=True,
        help_text=Corpus._meta.get_field("unpublished").help_text,
    )


class DocumentFilter(forms.Form):
    q = forms.CharField(label=_("Number or title"), required=False)
    ipc = forms.CharField(label=_("IPC"), required=False, widget=forms.TextInput({"placeholder": "H01L", "size": 10}))
    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("All")),
            ("aligned", _("Aligned")),
            ("unaligned", _("With no translation")),
            ("no-text", _("Lacking text")),
        ],
    )
