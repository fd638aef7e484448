from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from lexicon.access.models import Lexicon, Role
from lexicon.termbase.api.serializers import (
    MOMENT,
    ChangesetSerializer,
    EntrySerializer,
    ReasonSerializer,
    moment,
    shown,
    shown_entry,
)
from lexicon.termbase.approval.proposals import approve_entries, decline_entries
from lexicon.termbase.entries import curation
from lexicon.termbase.entries.contexts import Context, with_origins
from lexicon.termbase.entries.entry import LONGEST_TERM, Entry, EntryTerm, clean_language
from lexicon.termbase.history.changesets import Stale
from lexicon.termbase.models import State, Usage
from lexicon.termbase.search import Filters, search
from lexicon.termbase.views.common import entry_or_404
from lexicon.web.api.endpoints import LARGEST_NUMBER, LexiconView, Paging, Shape, page, page_of, text_field, validated


class _AsOf(Shape):
    as_of = text_field(200, help_text=MOMENT)


class _Search(Paging, _AsOf):
    q = text_field(LONGEST_TERM, help_text="Part of a term in any language. Exact hits come first.")
    language = text_field(35)
    field = serializers.CharField(max_length=200, required=False)
    usage = serializers.ChoiceField([usage for usage in Usage.values if usage], required=False)
    state = serializers.ChoiceField(State.choices, required=False)


class VersionSerializer(ReasonSerializer):
    version = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, help_text="The one that you read.")


class NewEntrySerializer(EntrySerializer, ReasonSerializer):
    pass


class EditedEntrySerializer(VersionSerializer, EntrySerializer):
    pass


@extend_schema(tags=["Entries"])
class Entries(LexiconView):
    @extend_schema("search_entries", [_Search], responses=page_of(EntrySerializer), summary="Search or list entries")
    def get(self, request: Request, lexicon: str) -> Response:
        """For a query with over 1,000 hits, `count` is a lower bound until the last pages: follow `next`."""
        asked = validated(_Search, request.query_params)
        as_of = moment(self.lexicon, asked["as_of"])
        filters = Filters(asked["language"], asked.get("field"), asked.get("usage"), asked.get("state", ""), as_of)
        found = search(self.lexicon, asked["q"], filters, offset=asked["offset"], limit=asked["limit"])
        return page(request, EntrySerializer, shown(self.lexicon, found.entries), found.total)

    @extend_schema("create_entry", request=NewEntrySerializer, responses={201: EntrySerializer}, summary="Add an entry")
    def post(self, request: Request, lexicon: str) -> Response:
        given = validated(NewEntrySerializer, request.data)
        entry = _rewritten(self.lexicon, Entry(), given)
        entry = curation.create_entry(self.lexicon, entry, actor=self.actor, reason=given["reason"])
        address = reverse("api:entry", args=[lexicon, entry.id], request=request)
        return Response(shown_entry(self.lexicon, entry), status=201, headers={"Location": address})


@extend_schema(tags=["Entries"])
class OneEntry(LexiconView):
    @extend_schema("get_entry", [_AsOf], responses=EntrySerializer, summary="Read an entry")
    def get(self, request: Request, lexicon: str, id: int) -> Response:
        as_of = moment(self.lexicon, validated(_AsOf, request.query_params)["as_of"])
        return Response(shown_entry(self.lexicon, entry_or_404(self.lexicon, id, as_of)))

    @extend_schema("replace_entry", request=EditedEntrySerializer, responses=EntrySerializer, summary="Edit an entry")
    def put(self, request: Request, lexicon: str, id: int) -> Response:
        """Send the whole entry. If someone has changed it since your `version`, the answer is 409."""
        given = validated(EditedEntrySerializer, request.data)
        entry = replace(_rewritten(self.lexicon, entry_or_404(self.lexicon, id), given), version=given["version"])
        curation.edit_entry(self.lexicon, entry, actor=self.actor, reason=given["reason"])
        return Response(shown_entry(self.lexicon, entry_or_404(self.lexicon, id)))

    @extend_schema("remove_entry", [VersionSerializer], responses={200: ChangesetSerializer}, summary="Remove an entry")
    def delete(self, request: Request, lexicon: str, id: int) -> Response:
        given = validated(VersionSerializer, request.query_params)
        entry = _at_version(self.lexicon, id, given["version"])
        changeset = curation.remove_entries(self.lexicon, [entry], actor=self.actor, reason=given["reason"])
        if changeset is None:
            raise Stale(f"The removal of entry {id} has been proposed already, and waits for approval.")
        return Response(ChangesetSerializer(changeset).data)


class ApprovalSerializer(VersionSerializer):
    approve = serializers.BooleanField(help_text="False declines the proposed terms and the amendments.")


@extend_schema(tags=["Entries"])
class Approval(LexiconView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        "approve_entry", request=ApprovalSerializer, responses=ChangesetSerializer, summary="Approve proposed terms"
    )
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        """The other entries of a merge or a split that waits are approved or declined with this one."""
        given = validated(ApprovalSerializer, request.data)
        settle = approve_entries if given["approve"] else decline_entries
        entry = _at_version(self.lexicon, id, given["version"])
        return Response(
            ChangesetSerializer(settle(self.lexicon, [entry], actor=self.actor, reason=given["reason"])).data
        )


def _at_version(lexicon: Lexicon, id: int, version: int) -> Entry:
    entry = entry_or_404(lexicon, id)
    if entry.version != version:
        raise Stale(f"Entry {id} is at version {entry.version}, not {version}. Nothing was written.")
    return entry


def _rewritten(lexicon: Lexicon, before: Entry, given: dict[str, Any]) -> Entry:
    """What the API does not show is kept: imported fields, and contexts from unpublished corpora."""
    (visible,) = shown(lexicon, [before])
    known = {old.spelling: (old, seen) for old, seen in zip(before.terms, visible.terms, strict=True)}
    terms = []
    for values in given["terms"]:
        spelling = clean_language(values["language"]), values["text"]
        old, seen = known.get(spelling) or (EntryTerm(*spelling),) * 2
        contexts = _contexts(old, seen, values["contexts"]) if "contexts" in values else old.contexts
        terms.append(replace(old, **{**values, "contexts": contexts}))
    return replace(before, terms=tuple(terms), field=given["field"], definition=given["definition"], note=given["note"])


def _contexts(old: EntryTerm, seen: EntryTerm, given: list[dict[str, str]]) -> tuple[Context, ...]:
    wanted = [Context(values["text"], values["document"]) for values in given]
    kept = [one for one in old.contexts if one not in seen.contexts or one.untraced() in wanted]
    added = [one for one in wanted if one not in [context.untraced() for context in kept]]
    return with_origins([*kept, *added], old.contexts)
