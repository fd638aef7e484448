from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.formats.files import limits
from lexicon.formats.glossaries import FORMATS
from lexicon.termbase.exchange.outputs import download, scratch_file
from lexicon.translation.api.common import JobOptions, ReadingView
from lexicon.web.api.endpoints import Shape, text_field, validated
from lexicon.web.uploads import uploaded_file


class TermSearchSerializer(JobOptions):
    segments = serializers.ListField(
        child=serializers.CharField(max_length=limits.SEGMENT_CHARACTERS, allow_blank=True, trim_whitespace=False),
        help_text="Texts in the source language.",
    )


class TranslationSerializer(Shape):
    text = serializers.CharField()
    usage = serializers.CharField(allow_blank=True, help_text="preferred, admitted, deprecated, forbidden or empty.")
    allowed = serializers.BooleanField()
    entry = serializers.SerializerMethodField()

    def get_entry(self, translation: Any) -> int:
        return int(translation.entry[1])


class FoundTermSerializer(Shape):
    start = serializers.IntegerField(help_text="In Unicode code points.")
    end = serializers.IntegerField()
    text = serializers.CharField(help_text="As the segment has it.")
    term = serializers.CharField(source="sense.source", help_text="As the lexicon has it.")
    nested = serializers.BooleanField(help_text="It overlaps a longer term, which takes precedence.")
    translations = TranslationSerializer(source="sense.translations", many=True, help_text="The best comes first.")


class SegmentTermsSerializer(Shape):
    terms = FoundTermSerializer(many=True)


class FoundTermsSerializer(Shape):
    segments = SegmentTermsSerializer(many=True)


@extend_schema(tags=["Translate"])
class TermsInSegments(ReadingView):
    @extend_schema(
        "find_terms", request=TermSearchSerializer, responses=FoundTermsSerializer, summary="Find the terms in segments"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        # It loads numpy, which most requests do without.
        from lexicon.translation.glossary.recognition import terms_in

        given = validated(TermSearchSerializer, request.data)
        languages = given["source_language"], given["target_language"]
        found = terms_in([self.lexicon], given["segments"], *languages, release=given["release"], field=given["field"])
        return Response(FoundTermsSerializer({"segments": [{"terms": terms} for terms in found]}).data)


class GlossaryJobSerializer(JobOptions):
    file = serializers.FileField(help_text="The patent: office XML, PDF, DOCX, text, XLIFF or a package.")
    encoding = text_field(40, help_text="Detected if left out.")
    format = serializers.ChoiceField(["json", *FORMATS], default="json")


class GlossaryTermSerializer(Shape):
    text = serializers.CharField()
    usage = serializers.CharField(allow_blank=True)


class PartSerializer(Shape):
    term = serializers.CharField()
    translation = serializers.CharField()


class GlossaryLineSerializer(Shape):
    kind = serializers.CharField(help_text="approved, suggested or untranslated.")
    entry = serializers.IntegerField(source="entry.id", allow_null=True)
    source_terms = GlossaryTermSerializer(source="sources", many=True)
    target_terms = GlossaryTermSerializer(source="targets", many=True)
    occurrences = serializers.IntegerField(source="use.count")
    score = serializers.FloatField(allow_null=True, help_text="Of the best suggestion.")
    in_claims = serializers.BooleanField(source="use.in_claims")
    general = serializers.BooleanField(source="is_general")
    signs = serializers.ListField(source="use.usual_signs", child=serializers.CharField())
    sentence = serializers.CharField(source="use.sentence")
    parts = PartSerializer(many=True, help_text="The approved translations of a compound's parts.")


class JobGlossarySerializer(Shape):
    lines = GlossaryLineSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What the file holds that was not read.")


@extend_schema(tags=["Translate"])
class Glossary(ReadingView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        "make_job_glossary",
        request=GlossaryJobSerializer,
        responses={
            (200, "application/json"): JobGlossarySerializer,
            **{(200, format.media_type): OpenApiTypes.BINARY for format in FORMATS.values()},
        },
        summary="Make the glossary for a patent",
    )
    def post(self, request: Request, lexicon: str) -> HttpResponseBase:
        from lexicon.translation.glossary.job_glossary import job_glossary

        given = validated(GlossaryJobSerializer, request.data)
        file = uploaded_file(given["file"], given["encoding"])
        languages = given["source_language"], given["target_language"]
        glossary = job_glossary([self.lexicon], [file], *languages, release=given["release"], field=given["field"])
        if not (format := FORMATS.get(given["format"])):
            return Response(JobGlossarySerializer(glossary).data)
        warnings = glossary.write(stream := scratch_file(), given["format"])
        response = download(stream, f"{file.stem}-glossary{format.suffix}", format.media_type)
        response["Termloom-Warnings"] = len(warnings)
        return response
