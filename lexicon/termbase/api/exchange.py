from typing import Any

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.formats.glossaries import FORMATS
from lexicon.jobs.api import JobDetailSerializer, started
from lexicon.termbase.api.serializers import MOMENT, as_typed
from lexicon.termbase.exchange import outputs, uploads
from lexicon.termbase.exchange.exporting import STATES, Selection, export_with_digest
from lexicon.termbase.exchange.importing import start_import
from lexicon.termbase.exchange.planning import ImportOptions, plan_import
from lexicon.termbase.exchange.plans import OnConflict, Status
from lexicon.web.api.endpoints import LexiconView, Shape, text_field, validated
from lexicon.web.uploads import uploaded_input

_ITEMS_IN_PREVIEW = 1000


class ImportSerializer(Shape):
    file = serializers.FileField()
    encoding = text_field(40, help_text="Detected if left out.")
    source_language = text_field(35, help_text="For a file that names no languages.")
    target_language = text_field(35)
    columns = serializers.ListField(
        child=serializers.CharField(max_length=100, allow_blank=True),
        default=list,
        help_text="For a table: a name for each column, in place of its header.",
    )
    header_row = serializers.IntegerField(min_value=0, max_value=1000, required=False, help_text="0 for none.")
    sheets = serializers.ListField(
        child=serializers.CharField(max_length=100, trim_whitespace=False), default=list, help_text="Only these."
    )
    split_synonyms = serializers.BooleanField(default=True, help_text="Read a cell such as `a; b` as two terms.")
    sheet_fields = serializers.BooleanField(default=False, help_text="Take the sheets' names as subject fields.")
    check_languages = serializers.BooleanField(
        default=True, help_text="Refuse terms that look wrong for their language."
    )
    proposed = serializers.BooleanField(default=False, help_text="Import the terms as proposed, not approved.")
    conflicts = serializers.ChoiceField(OnConflict.choices, default=OnConflict.SKIP.value)
    reason = text_field(help_text="Why, for the history.")


class ImportItemSerializer(Shape):
    place = serializers.CharField(allow_blank=True)
    status = serializers.ChoiceField(Status.choices)
    reason = serializers.CharField(allow_blank=True)
    title = serializers.CharField(source="incoming.title", allow_null=True)
    entry = serializers.IntegerField(source="existing.id", allow_null=True, help_text="The lexicon's entry, if any.")
    removals = serializers.ListField(child=serializers.CharField(), help_text="What that entry would lose.")


class ImportSplitSerializer(Shape):
    place = serializers.CharField()
    cell = serializers.CharField()
    terms = serializers.ListField(child=serializers.CharField())


class ImportPreviewSerializer(Shape):
    format = serializers.CharField()
    encoding = serializers.CharField(allow_blank=True)
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Items by status.")
    empty_terms = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())
    sheet_fields = serializers.ListField(child=serializers.CharField(), help_text="Sheets that could name a field.")
    splits = ImportSplitSerializer(many=True, help_text=f"Cells read as several terms, at most {_ITEMS_IN_PREVIEW:,}.")
    items = ImportItemSerializer(
        many=True, help_text=f"At most {_ITEMS_IN_PREVIEW:,}, those with a problem or a removal first."
    )


def _options(given: dict[str, Any]) -> ImportOptions:
    return ImportOptions(
        source=given["source_language"],
        target=given["target_language"],
        columns=tuple(given["columns"]),
        header_row=given.get("header_row"),
        sheets=tuple(given["sheets"]),
        split_synonyms=given["split_synonyms"],
        sheet_fields=given["sheet_fields"],
        check_languages=given["check_languages"],
        proposed=given["proposed"],
        conflicts=given["conflicts"],
    )


@extend_schema(tags=["Exchange"])
class ImportPreview(LexiconView):
    parser_classes = [parsers.MultiPartParser]
    stores = False

    @extend_schema(
        "preview_import", request=ImportSerializer, responses=ImportPreviewSerializer, summary="Preview an import"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        given = validated(ImportSerializer, request.data)
        file = uploaded_input(given["file"], given["encoding"])
        plan = plan_import(self.lexicon, file, _options(given))
        items = sorted(
            plan.items, key=lambda item: not (item.status in (Status.UNREADABLE, Status.CONFLICTING) or item.removals)
        )
        lists: dict[str, list[Any]] = {"items": items, "splits": plan.splits}
        preview = vars(plan) | {name: found[:_ITEMS_IN_PREVIEW] for name, found in lists.items()}
        preview["counts"] = plan.counts
        return Response(ImportPreviewSerializer(preview).data)


@extend_schema(tags=["Exchange"])
class Imports(LexiconView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(
        "import_terms", request=ImportSerializer, responses={202: JobDetailSerializer}, summary="Import a glossary"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        """A job writes it as one changeset, which can be undone."""
        given = validated(ImportSerializer, request.data)
        upload = uploads.keep(self.lexicon, given["file"])
        job = start_import(
            self.lexicon, upload, given["encoding"], _options(given), actor=self.actor, reason=given["reason"]
        )
        return started(request, job)


class _ExportQuery(Shape):
    format = serializers.ChoiceField(list(FORMATS), default="tbx")
    language = serializers.ListField(
        child=serializers.CharField(max_length=35), default=list, help_text="The source first. All, if left out."
    )
    field = serializers.ListField(child=serializers.CharField(max_length=200), default=list)
    state = serializers.ChoiceField(STATES, default="approved")
    release = text_field(100)
    as_of = text_field(200, help_text=MOMENT)
    changed_since = text_field(200, help_text=MOMENT)


@extend_schema(tags=["Exchange"])
class Export(LexiconView):
    @extend_schema(
        "export_terms",
        [_ExportQuery, OpenApiParameter("If-None-Match", location="header", description="The `ETag` of the last one.")],
        responses={304: None, **{(200, format.media_type): OpenApiTypes.BINARY for format in FORMATS.values()}},
        summary="Export entries as a file",
    )
    def get(self, request: Request, lexicon: str) -> HttpResponseBase:
        """The headers `Termloom-Entries` and `Termloom-Warnings` count the entries and what could not be written.

        Given the `ETag` of an earlier export, it answers 304 while nothing that the file would hold has changed.
        """
        asked = validated(_ExportQuery, request.query_params)
        moments = {name: as_typed(asked[name]) for name in ("as_of", "changed_since")}
        selection = Selection(
            tuple(asked["language"]), tuple(asked["field"]), asked["state"], asked["release"], **moments
        )
        stream, format = outputs.scratch_file(), FORMATS[asked["format"]]
        try:
            exported, digest = export_with_digest(stream, [self.lexicon], asked["format"], selection)
        except BaseException:
            stream.close()
            raise
        tag = f'W/"{digest}"'
        response: HttpResponseBase | None = get_conditional_response(request._request, etag=tag)
        if response:
            stream.close()
        else:
            response = outputs.download(stream, lexicon + format.suffix, format.media_type)
        response["ETag"] = tag
        response["Termloom-Entries"], response["Termloom-Warnings"] = exported.entries, len(exported.warnings)
        return response
