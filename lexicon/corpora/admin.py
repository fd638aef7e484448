"""Read-only views for superusers. Corpora change only through jobs."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from lexicon.corpora.models import Corpus, Document, Family, Purge, SentencePair


class ReadOnly(ModelAdmin):  # type: ignore[misc]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Corpus)
class CorpusAdmin(ReadOnly):
    list_display = ["name", "lexicon", "source_language", "target_language", "pair_count", "unpublished"]
    list_filter = ["lexicon"]


@admin.register(Family)
class FamilyAdmin(ReadOnly):
    list_display = ["name", "corpus"]
    list_filter = ["corpus"]
    search_fields = ["name"]


@admin.register(Document)
class DocumentAdmin(ReadOnly):
    list_display = ["number", "corpus", "kind", "date", "state", "has_text"]
    list_filter = ["corpus", "kind", "state"]
    search_fields = ["number", "title"]
    # The admin would show them as JSON, with Japanese and Chinese as escapes. The document's own page has them.
    exclude = ["applicants", "filings"]


@admin.register(SentencePair)
class SentencePairAdmin(ReadOnly):
    list_display = ["source", "target", "score", "standing", "document"]
    list_filter = ["corpus", "standing"]


@admin.register(Purge)
class PurgeAdmin(ReadOnly):
    list_display = ["number", "lexicon", "actor_name", "time", "reason"]
