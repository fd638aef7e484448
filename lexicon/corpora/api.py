from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.corpora.lookup import create_corpus
from lexicon.web.api.endpoints import LexiconView, Paging, Shape, page_from, page_of, validated


class CorpusSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=200)
    source_language = serializers.CharField(max_length=35)
    target_language = serializers.CharField(max_length=35)
    unpublished = serializers.BooleanField(default=False, help_text="Its sentences stay out of exports and this API.")


@extend_schema(tags=["Corpora"])
class Corpora(LexiconView):
    @extend_schema("list_corpora", [Paging], responses=page_of(CorpusSerializer), summary="List corpora")
    def get(self, request: Request, lexicon: str) -> Response:
        return page_from(request, CorpusSerializer, self.lexicon.corpora.order_by("pk"))

    @extend_schema("create_corpus", request=CorpusSerializer, responses={201: CorpusSerializer}, summary="Add a corpus")
    def post(self, request: Request, lexicon: str) -> Response:
        given = validated(CorpusSerializer, request.data)
        languages = given["source_language"], given["target_language"]
        corpus = create_corpus(self.lexicon, given["name"], *languages, unpublished=given["unpublished"])
        return Response(CorpusSerializer(corpus).data, status=201)
