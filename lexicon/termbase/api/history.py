from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.access.models import Role
from lexicon.jobs.api import JobDetailSerializer, started
from lexicon.termbase import large_changes
from lexicon.termbase.api.serializers import (
    MOMENT,
    ChangeSerializer,
    ChangesetSerializer,
    ReasonSerializer,
    moment,
    shown_changes,
)
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.history import comparison, undo
from lexicon.termbase.history.releases import create_release
from lexicon.web.api.endpoints import (
    LexiconView,
    Paging,
    Shape,
    page,
    page_from,
    page_of,
    text_field,
    validated,
    window,
)


class DifferenceSerializer(Shape):
    what = serializers.CharField(source="label")
    term = serializers.CharField(source="term.text", allow_null=True, help_text="The term concerned, if any.")
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)


class RevisionSerializer(ChangeSerializer):
    changeset = ChangesetSerializer()
    differences = DifferenceSerializer(many=True)


@extend_schema(tags=["History"])
class EntryHistory(LexiconView):
    @extend_schema("list_revisions", [Paging], responses=page_of(RevisionSerializer), summary="Read an entry's history")
    def get(self, request: Request, lexicon: str, id: int) -> Response:
        """Newest first. A removed entry still has its history."""
        if not (count := comparison.revisions_of(self.lexicon, id).count()):
            raise Http404
        changes = comparison.timeline(self.lexicon, id, **validated(Paging, request.query_params))
        return page(request, RevisionSerializer, shown_changes(self.lexicon, changes), count)


class _Span(Paging):
    since = serializers.CharField(max_length=200, help_text=f"{MOMENT} 0 is the empty lexicon.")
    until = text_field(200, help_text="Now, if left out.")


class ChangesSerializer(Shape):
    until = serializers.IntegerField(help_text="Pass it as `since` next time.")
    count = serializers.IntegerField()
    next = serializers.CharField(allow_null=True)
    results = ChangeSerializer(many=True)


@extend_schema(tags=["History"])
class Changes(LexiconView):
    @extend_schema("list_changes", [_Span], responses=ChangesSerializer, summary="List what changed since a point")
    def get(self, request: Request, lexicon: str) -> Response:
        """Each entry that differs between the two moments, once. It also compares two releases."""
        asked = validated(_Span, request.query_params)
        since, until = moment(self.lexicon, asked["since"]) or 0, moment(self.lexicon, asked["until"])
        until = latest_changeset(self.lexicon) if until is None else until
        compared = comparison.compare(self.lexicon, since, until)
        pairs = compared.added + compared.changed + compared.removed
        changes = shown_changes(self.lexicon, comparison.load_changes(self.lexicon, pairs[window(request)]))
        answer = page(request, ChangeSerializer, changes, len(pairs), since=since, until=until)
        return Response({"until": until, **answer.data})


@extend_schema(tags=["History"])
class Changesets(LexiconView):
    @extend_schema("list_changesets", [Paging], responses=page_of(ChangesetSerializer), summary="List changesets")
    def get(self, request: Request, lexicon: str) -> Response:
        """Newest first."""
        return page_from(request, ChangesetSerializer, self.lexicon.changesets.published().order_by("-number"))


class UndoSerializer(ReasonSerializer):
    dry_run = serializers.BooleanField(default=False)


class UndoneSerializer(Shape):
    changeset = ChangesetSerializer(allow_null=True)
    restored = serializers.IntegerField(help_text="Entries.")
    verdicts = serializers.IntegerField()
    conflicts = serializers.ListField(child=serializers.IntegerField(), help_text="Entries changed since, and left.")
    verdict_conflicts = serializers.ListField(child=serializers.IntegerField(), help_text="Decisions, likewise.")


@extend_schema(tags=["History"])
class Undo(LexiconView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        "undo_changeset",
        request=UndoSerializer,
        responses={200: UndoneSerializer, 202: JobDetailSerializer},
        summary="Undo a changeset",
    )
    def post(self, request: Request, lexicon: str, number: int) -> Response:
        """A job undoes a changeset of more than 2,000 entries and verdicts."""
        changeset = get_object_or_404(self.lexicon.changesets, number=number)
        if not undo.may_undo(changeset, self.actor, self.role):
            raise exceptions.PermissionDenied(str(undo.WHO_MAY_UNDO))
        given = validated(UndoSerializer, request.data)
        if large_changes.is_large(changeset.size) and not given["dry_run"]:
            return started(request, large_changes.start_undo(changeset, actor=self.actor, reason=given["reason"]))
        done = undo.undo(self.lexicon, changeset, actor=self.actor, **given)
        ids = {
            "conflicts": [entry.id for entry in done.conflicts],
            "verdict_conflicts": [decision.pk for decision in done.verdict_conflicts],
        }
        return Response(UndoneSerializer(vars(done) | ids).data)


class ReleaseSerializer(Shape):
    name = serializers.CharField(max_length=100)
    note = text_field()
    changeset = serializers.IntegerField(source="number", read_only=True, help_text="The last that it includes.")
    actor = serializers.CharField(source="actor_name", read_only=True)
    created_at = serializers.DateTimeField(read_only=True)


class NewReleaseSerializer(ReleaseSerializer):
    as_of = text_field(200, help_text=f"{MOMENT} Now, if left out.")


@extend_schema(tags=["History"])
class Releases(LexiconView):
    @extend_schema("list_releases", [Paging], responses=page_of(ReleaseSerializer), summary="List releases")
    def get(self, request: Request, lexicon: str) -> Response:
        return page_from(request, ReleaseSerializer, self.lexicon.releases.all())

    @extend_schema(
        "create_release", request=NewReleaseSerializer, responses={201: ReleaseSerializer}, summary="Name a release"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        given = validated(NewReleaseSerializer, request.data)
        as_of = moment(self.lexicon, given["as_of"])
        release = create_release(self.lexicon, given["name"], actor=self.actor, note=given["note"], as_of=as_of)
        return Response(ReleaseSerializer(release).data, status=201)
