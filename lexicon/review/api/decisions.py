from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.access.models import Lexicon, Role
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.decide import decide
from lexicon.review.pairs import candidate_at
from lexicon.termbase.api.serializers import ChangesetSerializer, ReasonSerializer
from lexicon.termbase.decisions import recording
from lexicon.termbase.decisions.effects import Relation
from lexicon.termbase.decisions.precedence import OnConflict
from lexicon.termbase.entries.entry import LONGEST_TERM
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.models import Decision, Verdict
from lexicon.web.api.endpoints import LexiconView, Paging, Shape, page_from, page_of, text_field, validated

_MOST_AT_ONCE = 1000


class DecisionSerializer(Shape):
    id = serializers.IntegerField()
    source_language = serializers.CharField()
    target_language = serializers.CharField()
    source_term = serializers.CharField(source="source")
    target_term = serializers.CharField(source="target")
    verdict = serializers.ChoiceField(Verdict.choices)
    field = serializers.CharField(allow_blank=True, help_text="Empty for every subject field.")
    reason = serializers.CharField(allow_blank=True)
    entry = serializers.IntegerField(source="concept_id", allow_null=True)
    changeset = serializers.IntegerField(source="changeset.number")
    actor = serializers.SerializerMethodField(help_text="The username, or the person's name if the account is gone.")
    actor_name = serializers.CharField()
    decided_at = serializers.DateTimeField()

    def get_actor(self, decision: Decision) -> str | None:
        if decision.actor:
            return decision.actor.get_username()
        return None if decision.actor_name == actor_name(None) else decision.actor_name


class _DecisionQuery(Paging):
    verdict = serializers.ChoiceField(Verdict.choices, required=False)


class _DecisionOptions(Shape):
    field = text_field(200, help_text="Limit it to this subject field.")
    reason = text_field(help_text="A rejection needs one.")
    relation = serializers.ChoiceField(
        Relation.choices, required=False, help_text="What a rival of a known translation is."
    )
    seen = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=10 * _MOST_AT_ONCE,
        required=False,
        help_text="The ids of the verdicts on the pair that you know of. Any other, for whichever field, stops yours.",
    )
    on_conflict = serializers.ChoiceField(
        OnConflict.choices, required=False, help_text="What becomes of a verdict in `seen` whose scope overlaps yours."
    )


class NewDecisionSerializer(_DecisionOptions):
    candidate = serializers.CharField(max_length=100)
    verdict = serializers.ChoiceField(Verdict.choices)
    entry = serializers.IntegerField(
        min_value=1, max_value=2**53, required=False, help_text="The entry that a synonym joins, if several could."
    )
    source_term = text_field(LONGEST_TERM, help_text="For `corrected`: the right source term, if it differs.")
    target_term = text_field(LONGEST_TERM, help_text="For `corrected`: the right target term, if it differs.")


@extend_schema(tags=["Review"])
class Decisions(LexiconView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        "list_decisions", [_DecisionQuery], responses=page_of(DecisionSerializer), summary="List the verdicts in force"
    )
    def get(self, request: Request, lexicon: str) -> Response:
        verdict = validated(_DecisionQuery, request.query_params).get("verdict")
        rows = recording.verdicts_in_force(self.lexicon).select_related("actor")
        return page_from(request, DecisionSerializer, rows.filter(verdict=verdict) if verdict else rows)

    @extend_schema(
        "decide", request=NewDecisionSerializer, responses={201: ChangesetSerializer}, summary="Decide a mined pair"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        """The answer is 409 if the pair is a rival and `relation` is left out, or if it has a verdict in this scope.

        The refusal then lists `decisions`. Send those as `seen`, with `on_conflict`, to keep or to replace them.
        """
        given = validated(NewDecisionSerializer, request.data)
        candidates = _candidates(self.lexicon, [given.pop("candidate")])
        terms, entry = (given.pop("source_term"), given.pop("target_term")), given.pop("entry", None)
        done = decide(self.lexicon, candidates, given.pop("verdict"), *terms, actor=self.actor, concept=entry, **given)
        return Response(ChangesetSerializer(done.changeset).data, status=201)


@extend_schema(tags=["Review"])
class OneDecision(LexiconView):
    role_to_write = Role.REVIEWER

    @extend_schema("reopen", [ReasonSerializer], responses={200: ChangesetSerializer}, summary="Take a verdict back")
    def delete(self, request: Request, lexicon: str, id: int) -> Response:
        """The pair is open to review again. Entries stay as they are: to take those back too, undo the changeset."""
        decision = get_object_or_404(Decision.objects, lexicon=self.lexicon, pk=id)
        reason = validated(ReasonSerializer, request.query_params)["reason"]
        return Response(
            ChangesetSerializer(recording.reopen(self.lexicon, decision, actor=self.actor, reason=reason)).data
        )


class BulkDecisionSerializer(_DecisionOptions):
    candidates = serializers.ListField(
        child=serializers.CharField(max_length=100), min_length=1, max_length=_MOST_AT_ONCE, help_text="The best first."
    )
    verdict = serializers.ChoiceField([Verdict.ACCEPTED.value, Verdict.REJECTED.value])
    dry_run = serializers.BooleanField(default=False)


class SkippedSerializer(Shape):
    candidate = serializers.CharField()
    reason = serializers.CharField()


class BulkResultSerializer(Shape):
    changeset = ChangesetSerializer(allow_null=True)
    decided = serializers.IntegerField()
    skipped = SkippedSerializer(many=True)


@extend_schema(tags=["Review"])
class BulkDecisions(LexiconView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        "decide_many", request=BulkDecisionSerializer, responses=BulkResultSerializer, summary="Decide many pairs"
    )
    def post(self, request: Request, lexicon: str) -> Response:
        """One changeset. Pairs that are decided already are skipped, and so are rivals unless `relation` is given."""
        given = validated(BulkDecisionSerializer, request.data)
        candidates = _candidates(self.lexicon, given.pop("candidates"))
        done = decide(self.lexicon, candidates, actor=self.actor, in_bulk=True, **given)
        skipped = [{"candidate": candidates[number].address, "reason": why} for number, why in done.skipped.items()]
        result = {"changeset": done.changeset, "decided": len(done.decided), "skipped": skipped}
        return Response(BulkResultSerializer(result).data)


def _candidates(lexicon: Lexicon, addresses: list[str]) -> list[Candidate]:
    found = []
    for address in dict.fromkeys(addresses):
        if not (candidate := candidate_at(lexicon, address)):
            raise UserError(f"This lexicon has no candidate {address}.")
        found.append(candidate)
    return found
