"""Read-only views for superusers. Only runs write these tables."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lexicon.corpora.admin import ReadOnly
from lexicon.mining.models import Candidate, PhrasePair


@admin.register(PhrasePair)
class PhrasePairAdmin(ReadOnly):
    list_display = fields = ["source", "target", "count", "corpus", "run"]
    list_filter = ["corpus"]
    search_fields = ["source", "target"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PhrasePair]:
        return PhrasePair.objects.current()


@admin.register(Candidate)
class CandidateAdmin(ReadOnly):
    list_display = ["source", "target", "rounded_score", "validated", "frequency", "corpus", "run"]
    fields = [*list_display, "rank", "source_frequency", "share", "termhood", "usefulness", "first_run"]
    list_filter = ["corpus", "validated"]
    search_fields = ["source", "target"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Candidate]:
        return Candidate.objects.current()

    @admin.display(description=_("Score"), ordering="score")
    def rounded_score(self, candidate: Candidate) -> str:
        return f"{candidate.score:.2f}"
