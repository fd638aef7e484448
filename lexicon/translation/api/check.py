from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.formats.files import limits
from lexicon.formats.records import SegmentPair
from lexicon.translation.api.common import JobOptions, ReadingView, spans_field
from lexicon.translation.check.findings import Finding, Kind, Report
from lexicon.web.api.endpoints import Shape, text_field, validated
from lexicon.web.uploads import uploaded_file


class _CheckOptions(JobOptions):
    skip = serializers.ListField(
        child=serializers.ChoiceField(Kind.choices), default=list, help_text="Kinds of finding to leave out."
    )


class FileCheckSerializer(_CheckOptions):
    file = serializers.FileField(help_text="XLIFF, TMX or a table; or the source document.")
    translation = serializers.FileField(required=False, help_text="The translation of that document.")
    encoding = text_field(40, help_text="Detected if left out.")


class SegmentSerializer(Shape):
    source_text = serializers.CharField(max_length=limits.SEGMENT_CHARACTERS, allow_blank=True, trim_whitespace=False)
    target_text = serializers.CharField(max_length=limits.SEGMENT_CHARACTERS, allow_blank=True, trim_whitespace=False)


class SegmentCheckSerializer(_CheckOptions):
    segments = SegmentSerializer(many=True, help_text="One with an empty side is passed over.")


class FindingSerializer(Shape):
    row = serializers.IntegerField(source="pair.row", help_text="The first segment is 1.")
    kind = serializers.ChoiceField(Kind.choices)
    source_term = serializers.CharField(source="source", allow_blank=True)
    expected = serializers.ListField(child=serializers.CharField())
    found = serializers.CharField(allow_blank=True)
    message = serializers.CharField()
    entry = serializers.SerializerMethodField()
    source_text = serializers.CharField(source="pair.source")
    target_text = serializers.CharField(source="pair.target")
    source_spans = spans_field()
    target_spans = spans_field()

    def get_entry(self, finding: Finding) -> int | None:
        return finding.entry[1] if finding.entry else None


class CheckReportSerializer(Shape):
    segments = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())
    findings = FindingSerializer(many=True)
    dismissed = serializers.SerializerMethodField(help_text="How many findings a reviewer has dismissed for good.")
    skipped = serializers.ListField(child=serializers.CharField(), help_text="The kinds that are switched off.")

    def get_dismissed(self, report: Report) -> int:
        return len(report.dismissed)


@extend_schema(tags=["Check"])
class CheckFile(ReadingView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema("check_file", request=FileCheckSerializer, responses=CheckReportSerializer, summary="Check a file")
    def post(self, request: Request, lexicon: str) -> Response:
        # It loads numpy, which most requests do without.
        from lexicon.translation.check.checking import check_file

        given = validated(FileCheckSerializer, request.data)
        file, translation = (
            uploaded_file(given[name], given["encoding"]) if name in given else None for name in ("file", "translation")
        )
        assert file
        report = check_file(
            [self.lexicon],
            file,
            given["source_language"],
            given["target_language"],
            translation=translation,
            release=given["release"],
            field=given["field"],
            skip=given["skip"],
        )
        return Response(CheckReportSerializer(report).data)


@extend_schema(tags=["Check"])
class CheckSegments(ReadingView):
    @extend_schema(
        "check_segments", request=SegmentCheckSerializer, responses=CheckReportSerializer, summary="Check segments"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        from lexicon.translation.check.checking import check_pairs

        given = validated(SegmentCheckSerializer, request.data)
        pairs = (
            SegmentPair(row, one["source_text"], one["target_text"]) for row, one in enumerate(given["segments"], 1)
        )
        report = check_pairs(
            [self.lexicon],
            [pair for pair in pairs if pair.source.strip() and pair.target.strip()],
            given["source_language"],
            given["target_language"],
            release=given["release"],
            field=given["field"],
            skip=given["skip"],
        )
        return Response(CheckReportSerializer(report).data)
