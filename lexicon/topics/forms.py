from typing import TYPE_CHECKING, Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clustering.options import MOST_CLUSTERS, Options
from lexicon.errors import UserError
from lexicon.topics.models import Cluster, WordPair
from lexicon.topics.pipeline import checked_options

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

METHOD_NAMES = {
    "graph": pgettext_lazy("clustering method", "Graph"),
    "direct": _("Word pairs, Direct"),
    "star": _("Word pairs, Star"),
}


def _threshold(name: str, label: "StrOrPromise", help_text: "StrOrPromise") -> forms.FloatField:
    return forms.FloatField(label=label, required=False, initial=getattr(Options, name), help_text=help_text)


class RunForm(forms.Form):
    clusters = forms.IntegerField(
        label=_("Number of clusters"),
        required=False,
        min_value=1,
        max_value=MOST_CLUSTERS,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
    )
    method = forms.ChoiceField(
        label=_("Method"),
        choices=METHOD_NAMES.items(),
        help_text=_("Word pairs are the published baseline, for two related languages."),
    )
    embeddings = forms.BooleanField(
        label=_("Add a sentence encoder"),
        required=False,
        help_text=_("Slower, and better between unrelated languages."),
    )
    alpha = _threshold("alpha", _("Alpha"), _("The least likeness in spelling of an orthographic pair."))
    beta = _threshold("beta", _("Beta"), _("The least cosine of a thematic pair."))
    sigma = _threshold("sigma", _("Sigma"), _("The least cosine of a document with the centre of its star."))
    min_documents = forms.IntegerField(
        label=_("Least documents"), required=False, initial=1, help_text=_("A rarer word makes no thematic pair.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        from clustering.graph.embeddings import is_installed

        super().__init__(*args, **kwargs)
        # In team mode only the workers need the extra, and the site cannot know what they have.
        if not settings.REDIS_URL and not is_installed():
            self.fields["embeddings"].disabled = True
            self.fields["embeddings"].help_text = _("It needs the optional extra “embeddings”, which is not installed.")

    def clean(self) -> None:
        if not self.errors:
            try:
                self.options = checked_options(**self.cleaned_data)
            except UserError as error:
                raise forms.ValidationError(str(error)) from error

    def basic_fields(self) -> list[forms.BoundField]:
        return list(self)[:3]

    def word_pair_fields(self) -> list[forms.BoundField]:
        return list(self)[3:]


class ScheduleForm(forms.Form):
    cron = forms.CharField(
        label=_("Cluster afresh"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Never")}),
        help_text=_(
            "A cron line: 0 4 1 * * is 04:00 on the first of each month. It repeats the current run's options."
        ),
    )


class ClusterForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Cluster
        fields = ["name", "field"]
        labels = {"name": _("Name"), "field": _("Subject field")}
        help_texts = {"field": _("Decisions made while reviewing this cluster are limited to this field.")}

    def __init__(self, data: Any, instance: Cluster) -> None:
        super().__init__(data, instance=instance)
        choice = self.fields["field"]
        assert isinstance(choice, forms.ModelChoiceField)
        choice.queryset, choice.empty_label = instance.run.corpus.lexicon.subject_fields.all(), _("None")


class PairFilter(forms.Form):
    q = forms.CharField(label=_("Word"), required=False)
    kind = forms.ChoiceField(label=_("Kind"), choices=[("", _("Both")), *WordPair.Kind.choices], required=False)
