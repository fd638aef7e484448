"""What the routes for translators share."""

from rest_framework import serializers

from lexicon.access.models import Role
from lexicon.web.api.endpoints import LexiconView, Shape, text_field


class ReadingView(LexiconView):
    """Its POST carries a text to look at, and stores nothing."""

    role_to_write = Role.VIEWER
    stores = False


class JobOptions(Shape):
    source_language = serializers.CharField(max_length=35)
    target_language = serializers.CharField(max_length=35)
    release = text_field(100, help_text="Use this release, not the lexicon as it is now.")
    field = text_field(200, help_text="Entries of other subject fields do not count.")


def spans_field() -> serializers.ListField:
    span = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    return serializers.ListField(child=span, help_text="Start and end, in Unicode code points.")
