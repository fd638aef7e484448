from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.api import JobDetailSerializer, started
from lexicon.web.api.endpoints import LexiconView, Shape, text_field, validated
from lexicon.web.uploads import uploaded_input


class IngestionSerializer(Shape):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    encoding = text_field(40, help_text="Detected if left out.")
    ingest_only = serializers.BooleanField(default=False, help_text="Do not mine afterwards.")


@extend_schema(tags=["Corpora"])
class Ingestions(LexiconView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        "ingest", request=IngestionSerializer, responses={202: JobDetailSerializer}, summary="Ingest and mine files"
    )
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        """Patents, parallel text, documents, family tables or archives. The job's report lists files that failed."""
        corpus = get_object_or_404(self.lexicon.corpora, pk=id)
        given = validated(IngestionSerializer, request.data)
        files = (uploaded_input(upload, given["encoding"]) for upload in given["files"])
        return started(request, start_ingestion(corpus, files, actor=self.actor, mine=not given["ingest_only"]))
