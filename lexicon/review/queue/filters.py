"""The filters of the queue, of bulk decisions and of the lists of candidates."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lexicon.access.models import Lexicon, Role
from lexicon.corpora.models import in_ipc
from lexicon.errors import UserError
from lexicon.messages import Text, message
from lexicon.mining.models import Attestation, Candidate, Change, Run
from lexicon.review.models import Assignment
from lexicon.review.queue.standing import Conditions
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Verdict
from lexicon.termbase.subject_fields import parse_prefixes
from lexicon.topics.clusters import current_clusters, lexicon_clusters
from lexicon.topics.models import Cluster

_LISTED_RUNS = 30
_RANGES = {
    "min_score": "score__gte",
    "max_score": "score__lte",
    "min_frequency": "frequency__gte",
    "max_frequency": "frequency__lte",
}


def _score(label: Any) -> forms.FloatField:
    widget = forms.NumberInput({"step": "any"})
    return forms.FloatField(label=label, min_value=0, max_value=1, required=False, widget=widget)


class CandidateFilter(forms.Form):
    """A filter that is not valid matches nothing, so a slip never widens a bulk decision."""

    q = forms.CharField(label=_("Term"), max_length=200, required=False, widget=forms.TextInput({"size": 11}))
    corpus = forms.TypedChoiceField(label=_("Corpus"), coerce=int, required=False)
    run = forms.TypedChoiceField(label=_("New in run"), coerce=int, required=False)
    cluster = forms.TypedChoiceField(label=_("Cluster"), coerce=int, required=False)
    field = forms.ChoiceField(label=_("Subject field"), required=False)
    ipc = forms.CharField(label=_("IPC"), max_length=200, required=False, widget=forms.TextInput({"size": 7}))
    status = forms.ChoiceField(
        label=_("SVM"),
        choices=[("", _("Any")), ("validated", _("Validated")), ("candidate", _("Not validated"))],
        required=False,
    )
    min_score = _score(_("Score"))
    max_score = _score(pgettext_lazy("range", "to"))
    min_frequency = forms.IntegerField(label=_("Frequency"), min_value=0, required=False)
    max_frequency = forms.IntegerField(label=pgettext_lazy("range", "to"), min_value=0, required=False)
    disagrees = forms.BooleanField(label=_("Disagrees with the lexicon"), required=False)

    def __init__(self, data: Mapping[str, Any], lexicon: Lexicon, user: User) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.lexicon, self.user, self.conditions = lexicon, user, Conditions(lexicon)
        # Lazy, so that a step of the queue asks only for the lists that its filters use.
        self._offer("corpus", lambda: lexicon.corpora.order_by("name").values_list("pk", "name"))
        self._offer("run", self._runs)
        self._offer("cluster", self._clusters)
        self._offer("field", lambda: lexicon.subject_fields.values_list("name", "name"))

    def _offer(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = lambda: [("", _("Any")), *choices()]
        field.error_messages["invalid_choice"] = _("The one chosen has been renamed or deleted. Choose another.")

    def _asked(self, name: str) -> int | None:
        return int(text) if re.fullmatch("[0-9]{1,18}", text := str(self.data.get(name, ""))) else None

    @cached_property
    def _cluster(self) -> Cluster | None:
        """It may be of an earlier run, so that clustering afresh does not end a queue that is open."""
        asked = self._asked("cluster")
        return lexicon_clusters(self.lexicon).filter(pk=asked).first() if asked else None

    def _clusters(self) -> list[tuple[int, str]]:
        listed = [(cluster.pk, str(cluster)) for cluster in current_clusters(self.lexicon)]
        if self._cluster and not self._cluster.run.current:
            listed.append((self._cluster.pk, _("%(cluster)s (earlier run)") % {"cluster": self._cluster}))
        return listed

    def _runs(self) -> list[tuple[int, str]]:
        runs = Run.objects.published().filter(corpus__lexicon=self.lexicon).select_related("corpus").order_by("-pk")
        listed = list(runs[:_LISTED_RUNS])
        if asked := self._asked("run"):
            listed += [run for run in runs.filter(pk=asked) if run not in listed]
        return [(run.pk, f"{run.pk} · {run.corpus}") for run in listed]

    def clean_ipc(self) -> list[str]:
        try:
            return parse_prefixes(self.cleaned_data["ipc"])
        except UserError as error:
            raise forms.ValidationError(str(error)) from None

    def candidates(self) -> QuerySet[Candidate]:
        if not self.is_valid():
            return Candidate.objects.none()
        chosen = self.cleaned_data
        rows = Candidate.objects.current().filter(lexicon=self.lexicon)
        rows = rows.filter(**{lookup: chosen[name] for name, lookup in _RANGES.items() if chosen[name] is not None})
        if chosen["q"]:
            rows = rows.filter(self._with_text(chosen["q"]))
        if chosen["corpus"]:
            rows = rows.filter(corpus=chosen["corpus"])
        if chosen["run"]:
            run = Run.objects.get(pk=chosen["run"])
            changed = run.changes.exclude(kind=Change.Kind.NO_LONGER_VALIDATED).values("source_key")
            rows = rows.filter(Q(first_run=run) | Q(source_key__in=changed, validated=True), corpus=run.corpus_id)
        if self._cluster:
            rows = rows.filter(_attested(Q(document__in=self._cluster.memberships.values("document"))))
        for prefixes in chosen["ipc"], self._prefixes_of_field:
            if prefixes:
                rows = rows.filter(_attested(Q(*(in_ipc(one, "document__ipc") for one in prefixes), _connector=Q.OR)))
        if chosen["status"]:
            rows = rows.filter(validated=chosen["status"] == "validated")
        if chosen["disagrees"]:
            rows = rows.filter(self.conditions.disagreeing())
        return rows

    @cached_property
    def subject_field(self) -> str:
        """The field that the reviewer works in: the one chosen, or else the one tied to the chosen cluster."""
        if not self.is_valid():
            return ""
        tied = self._cluster and self._cluster.field
        return str(self.cleaned_data["field"] or (tied.name if tied else ""))

    def notices(self) -> list[Text]:
        """Where a valid filter does not keep what one would expect."""
        if not self.is_valid():
            return []
        notices: list[Text] = []
        if (name := self.cleaned_data["field"]) and not self._prefixes_of_field:
            notices.append(
                message(
                    "%(name)s has no IPC prefixes, so pairs from every subject field are listed. "
                    "A curator can add prefixes under Subject fields.",
                    name=name,
                )
            )
        if self._cluster and not self._cluster.run.current:
            notices.append(
                message("The corpus has been clustered afresh. These are still the pairs of the earlier cluster.")
            )
        return notices

    @cached_property
    def _prefixes_of_field(self) -> list[str]:
        name = self.cleaned_data["field"]
        return self.lexicon.subject_fields.get(name=name).ipc_prefixes if name else []

    def _with_text(self, text: str) -> Q:
        found = Q(source__icontains=text) | Q(target__icontains=text)
        for source, target in set(self.lexicon.corpora.values_list("source_language", "target_language")):
            found |= Q(source_key=identity_key(text, source)) | Q(target_key=identity_key(text, target))
        plain = unicodedata.normalize("NFKC", text)
        return found if plain == text else found | Q(source__icontains=plain) | Q(target__icontains=plain)


class QueueFilter(CandidateFilter):
    assigned = forms.ChoiceField(
        label=_("Assigned to"),
        choices=[("", _("Me or nobody")), ("me", _("Me")), ("nobody", _("Nobody")), ("anyone", _("Anyone"))],
        required=False,
    )

    def candidates(self) -> QuerySet[Candidate]:
        rows = super().candidates()
        if self.is_valid() and self.cleaned_data["assigned"] == "me":
            mine = self._assignments().filter(member__user=self.user)
            return rows.filter(Exists(mine))
        return rows

    def waiting(self) -> Q:
        """What else a candidate must meet to be in this reviewer's queue."""
        condition = self.conditions.waiting(self.subject_field)
        assigned = self.cleaned_data.get("assigned", "")
        if assigned == "nobody":
            return condition & ~Q(Exists(self._assignments()))
        if not assigned:
            return condition & ~Q(Exists(self._assignments().exclude(member__user=self.user)))
        return condition

    def _assignments(self) -> QuerySet[Assignment]:
        return Assignment.objects.filter(
            lexicon=self.lexicon,
            source_key=OuterRef("source_key"),
            source_language=OuterRef("source_language"),
            member__role__gte=Role.REVIEWER,
        )


class ListFilter(CandidateFilter):
    review = forms.ChoiceField(
        label=_("Review"),
        choices=[
            ("", _("Any")),
            ("waiting", pgettext_lazy("pair", "Waiting")),
            ("approved", _("Approved")),
            ("rejected", _("Rejected")),
        ],
        required=False,
    )
    order = forms.ChoiceField(
        label=_("Order"),
        choices=[("", _("Most useful")), ("score", _("Best score")), ("frequency", _("Most frequent"))],
        required=False,
    )

    def candidates(self) -> QuerySet[Candidate]:
        rows = super().candidates()
        match self.cleaned_data.get("review"):
            case "waiting":
                rows = rows.filter(self.conditions.waiting())
            case "approved":
                rows = rows.filter(self.conditions.approved())
            case "rejected":
                rows = rows.filter(self.conditions.decided(verdicts=[Verdict.REJECTED, Verdict.CORRECTED]))
        return rows.order_by("-" + (self.cleaned_data.get("order") or "usefulness"), "pk")


def _attested(documents: Q) -> Exists:
    return Exists(
        Attestation.objects.current().filter(documents, corpus=OuterRef("corpus"), pair_hash=OuterRef("pair_hash"))
    )
