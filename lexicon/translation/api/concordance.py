from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from lexicon.corpora.concordance.search import POSITION, find, position_from
from lexicon.translation.api.common import spans_field
from lexicon.web.api.endpoints import LARGEST_NUMBER, LexiconView, Shape, text_field, validated


class _ConcordanceQuery(Shape):
    q = serializers.CharField(max_length=200, help_text="A word or phrase of either language.")
    translation = text_field(200, help_text="What the other side must hold.")
    corpus = serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER, required=False, help_text="Its id.")
    after = serializers.RegexField(f"^{POSITION}$", default="0-0", help_text="As `next` gives it.")


class HitSerializer(Shape):
    corpus = serializers.IntegerField(source="pair.corpus_id")
    document = serializers.CharField(source="pair.document.number")
    source_language = serializers.CharField(source="pair.corpus.source_language")
    target_language = serializers.CharField(source="pair.corpus.target_language")
    source_text = serializers.CharField(source="pair.source")
    target_text = serializers.CharField(source="pair.target")
    source_spans = spans_field()
    target_spans = spans_field()


class ConcordancePageSerializer(Shape):
    next = serializers.CharField(allow_null=True, help_text="Where to go on. Follow it even from an empty page.")
    results = HitSerializer(many=True)


@extend_schema(tags=["Translate"])
class Concordance(LexiconView):
    @extend_schema(
        "search_concordance",
        [_ConcordanceQuery],
        responses=ConcordancePageSerializer,
        summary="Find sentence pairs that hold a word",
    )
    def get(self, request: Request, lexicon: str) -> Response:
        """Unpublished corpora are not searched."""
        asked = validated(_ConcordanceQuery, request.query_params)
        corpora = self.lexicon.corpora.all()
        chosen = [get_object_or_404(corpora, pk=asked["corpus"])] if "corpus" in asked else list(corpora)
        published = [corpus for corpus in chosen if not corpus.unpublished]
        found = find(published, asked["q"], translation=asked["translation"], after=position_from(asked["after"]))
        following = replace_query_param(request.build_absolute_uri(), "after", found.onward) if found.onward else None
        return Response(ConcordancePageSerializer({"next": following, "results": found.hits}).data)
