from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.access.models import Lexicon
from lexicon.mining.models import Candidate
from lexicon.review.pairs import candidate_at, examples_of
from lexicon.review.queue.filters import ListFilter
from lexicon.review.queue.listing import Listing
from lexicon.review.queue.standing import standings
from lexicon.termbase.models import Verdict
from lexicon.web.api.endpoints import LARGEST_NUMBER, LexiconView, Paging, Shape, page, page_of, validated, window

_EXAMPLES = 10


class CandidateSerializer(Shape):
    id = serializers.CharField(help_text="It stays the same from run to run.")
    corpus = serializers.IntegerField()
    source_language = serializers.CharField()
    target_language = serializers.CharField()
    source_term = serializers.CharField()
    target_term = serializers.CharField()
    score = serializers.FloatField(help_text="The probability that the pair is right.")
    validated = serializers.BooleanField(help_text="The validator's word, never a person's.")
    rank = serializers.IntegerField(help_text="1 for the term's best translation.")
    frequency = serializers.IntegerField(help_text="Sentence pairs that hold both terms.")
    share = serializers.FloatField(help_text="The part of the term's sentences that have this translation.")
    entry = serializers.IntegerField(allow_null=True, help_text="The entry that has the pair, if any.")
    verdicts = serializers.ListField(child=serializers.ChoiceField(Verdict.choices))
    decisions = serializers.ListField(child=serializers.IntegerField(), help_text="The ids of those verdicts.")


class ExampleSerializer(Shape):
    source_text = serializers.CharField(source="source")
    target_text = serializers.CharField(source="target")
    document = serializers.CharField(source="source_number", allow_blank=True)


class ScoreReasonSerializer(Shape):
    what = serializers.CharField(source="label")
    value = serializers.CharField(allow_blank=True)
    weight = serializers.FloatField(help_text="What it adds to the log-odds of being right.")


class CandidateDetailSerializer(CandidateSerializer):
    examples = ExampleSerializer(many=True, help_text="None from an unpublished corpus.")
    reasons = ScoreReasonSerializer(many=True)


class _CandidateQuery(Paging):
    """The site's filters, under the same names."""

    q = serializers.CharField(max_length=200, required=False, help_text="Part of either term.")
    corpus = serializers.IntegerField(min_value=1, required=False)
    run = serializers.IntegerField(min_value=1, required=False, help_text="New or changed in this run.")
    cluster = serializers.IntegerField(min_value=1, required=False)
    field = serializers.CharField(max_length=200, required=False, help_text="It filters by its IPC prefixes, if any.")
    ipc = serializers.CharField(max_length=200, required=False, help_text="A prefix, such as H01L.")
    status = serializers.ChoiceField(["validated", "candidate"], required=False)
    min_score = serializers.FloatField(min_value=0, max_value=1, required=False)
    max_score = serializers.FloatField(min_value=0, max_value=1, required=False)
    min_frequency = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=False)
    max_frequency = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=False)
    disagrees = serializers.BooleanField(default=False, help_text="The lexicon has another translation.")
    review = serializers.ChoiceField(["waiting", "approved", "rejected"], required=False)
    order = serializers.ChoiceField(["score", "frequency"], required=False, help_text="Most useful first, if left out.")


@extend_schema(tags=["Review"])
class Candidates(LexiconView):
    @extend_schema(
        "list_candidates", [_CandidateQuery], responses=page_of(CandidateSerializer), summary="List mined pairs"
    )
    def get(self, request: Request, lexicon: str) -> Response:
        filters = ListFilter(validated(_CandidateQuery, request.query_params), self.lexicon, self.actor)
        if not filters.is_valid():
            raise exceptions.ValidationError({name: list(map(str, faults)) for name, faults in filters.errors.items()})
        listing = Listing(filters)
        return page(request, CandidateSerializer, _described(self.lexicon, listing[window(request)]), len(listing))


@extend_schema(tags=["Review"])
class OneCandidate(LexiconView):
    @extend_schema("get_candidate", responses=CandidateDetailSerializer, summary="Read a mined pair's evidence")
    def get(self, request: Request, lexicon: str, address: str) -> Response:
        # It loads the validator's libraries, which most requests do without.
        from lexicon.mining.validators.explanation import explain

        if not (candidate := candidate_at(self.lexicon, address)):
            raise exceptions.NotFound
        examples = [] if candidate.corpus.unpublished else examples_of([candidate], _EXAMPLES)[0]
        (described,) = _described(self.lexicon, [candidate])
        return Response(
            CandidateDetailSerializer(described | {"examples": examples, "reasons": explain(candidate)}).data
        )


def _described(lexicon: Lexicon, candidates: list[Candidate]) -> list[dict[str, Any]]:
    return [
        {
            **vars(candidate),
            "id": candidate.address,
            "corpus": candidate.corpus_id,
            "source_term": candidate.source,
            "target_term": candidate.target,
            "entry": standing.concept_id,
            "verdicts": [decision.verdict for decision in standing.decisions],
            "decisions": [decision.pk for decision in standing.decisions],
        }
        for candidate, standing in zip(candidates, standings(lexicon, candidates), strict=True)
    ]
