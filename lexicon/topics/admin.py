from django.contrib import admin

from lexicon.corpora.admin import ReadOnly
from lexicon.topics.models import Run


@admin.register(Run)
class RunAdmin(ReadOnly):
    list_display = ["__str__", "corpus", "document_count", "finished", "current"]
    list_filter = ["corpus", "current"]
