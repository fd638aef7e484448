from django import forms

from lexicon.corpora.models import Corpus


class NewCorpusForm(forms.Form):
    name = forms.CharField(max_length=200)
    source = forms.CharField(label="Source language", max_length=35, help_text="A code or a name: ja, Japanese.")
    target = forms.CharField(label="Target language", max_length=35, help_text="zh is Simplified, zh-TW Traditional.")
    unpublished = forms.BooleanField(required=False, help_text=Corpus._meta.get_field("unpublished").help_text)


class CorpusForm(forms.Form):
    """It sends back what it showed, so that an old page cannot undo a colleague's mark."""

    name = forms.CharField(max_length=200, show_hidden_initial=True)
    unpublished = forms.BooleanField(
        required=False, show_hidden_initial=True, help_text=Corpus._meta.get_field("unpublished").help_text
    )


class DocumentFilter(forms.Form):
    q = forms.CharField(label="Number or title", required=False)
    ipc = forms.CharField(label="IPC", required=False, widget=forms.TextInput({"placeholder": "H01L", "size": 10}))
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All"),
            ("aligned", "Aligned"),
            ("unaligned", "With no translation"),
            ("no-text", "Lacking text"),
        ],
    )
