from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon.access.models import Role
from lexicon.errors import UserError
from lexicon.questions import answering, asking
from lexicon.questions.models import Post, Question, Status
from lexicon.questions.posts import LONGEST_POST, mark_seen
from lexicon.questions.threads import LISTS, Thread, listed, threads_of
from lexicon.termbase.decisions.effects import Relation
from lexicon.termbase.entries.entry import LONGEST_FIELD_NAME, LONGEST_TERM
from lexicon.web.api.endpoints import LexiconView, Paging, Shape, page_from, page_of, text_field, validated


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53, **options)


class PostSerializer(Shape):
    """Without its quotation, which may be from an unpublished job."""

    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Post.Kind.values)
    author_name = serializers.CharField()
    created_at = serializers.DateTimeField()
    text = serializers.CharField()
    target_term = serializers.CharField(source="target")
    changeset = serializers.IntegerField(source="changeset.number", allow_null=True)


class OutcomeSerializer(Shape):
    status = serializers.ChoiceField(Status.values)
    entry = serializers.IntegerField(source="entry.id", allow_null=True)


class QuestionSerializer(Shape):
    id = serializers.IntegerField(source="question.pk")
    state = serializers.ChoiceField(Question.State.values, source="question.state")
    version = serializers.IntegerField(help_text="The id of its last post.")
    source_language = serializers.CharField(source="question.source_language")
    target_language = serializers.CharField(source="question.target_language")
    source_term = serializers.CharField(source="question.source")
    entry = serializers.IntegerField(source="question.concept_id", allow_null=True, help_text="The one commented on.")
    mine = serializers.BooleanField(source="is_mine")
    unseen = serializers.BooleanField(source="is_unseen")
    answer = PostSerializer(allow_null=True, help_text="The latest answer or refusal.")
    outcome = OutcomeSerializer(allow_null=True, help_text="How the lexicon stands to the answer now.")
    posts = PostSerializer(many=True)


class _QuestionQuery(Paging):
    show = serializers.ChoiceField(LISTS, default="all")
    q = text_field(LONGEST_TERM)


class ReplySerializer(Shape):
    text = text_field(LONGEST_POST)
    target_term = text_field(LONGEST_TERM, source="target", help_text="The translation that you propose.")
    quotation = text_field(LONGEST_POST, help_text="A sentence of the job. It is shown on the site alone.")


class NewQuestionSerializer(ReplySerializer):
    source_term = text_field(LONGEST_TERM, source="source")
    source_language = text_field(35)
    target_language = text_field(35)
    entry = _id(required=False, help_text="For a comment on an entry.")


class VersionSeenSerializer(Shape):
    version = _id(source="seen", help_text="The question's, as you read it.")


class AnswerSerializer(VersionSeenSerializer):
    text = text_field(LONGEST_POST)
    decline = serializers.BooleanField(default=False, help_text="It needs `text`, and nothing else.")
    target_term = text_field(LONGEST_TERM, source="target")
    source_term = text_field(LONGEST_TERM, source="source", help_text="The right form of the term, if it differs.")
    entry = _id(required=False, help_text="The entry that is the answer, or that the translation joins.")
    add_term = serializers.BooleanField(default=False, help_text="Add the asked term to `entry`.")
    field = text_field(LONGEST_FIELD_NAME)
    relation = serializers.ChoiceField(Relation.choices, required=False)
    overruled = serializers.ListField(
        child=_id(), max_length=1000, default=list, help_text="The `decisions` of a refusal, to replace them."
    )


class _QuestionView(LexiconView):
    role_to_write = Role.VIEWER

    def question(self, id: int) -> Question:
        return get_object_or_404(self.lexicon.questions, pk=id)

    def threads(self, questions: list[Question]) -> list[Thread]:
        return threads_of(self.lexicon, questions, self.actor)

    def shown(self, id: int, status: int = 200) -> Response:
        return Response(QuestionSerializer(self.threads([self.question(id)])[0]).data, status=status)


@extend_schema(tags=["Questions"])
class Questions(_QuestionView):
    @extend_schema("list_questions", [_QuestionQuery], responses=page_of(QuestionSerializer), summary="List questions")
    def get(self, request: Request, lexicon: str) -> Response:
        given = validated(_QuestionQuery, request.query_params)
        rows = listed(self.lexicon, self.actor, given["show"], given["q"])
        return page_from(request, QuestionSerializer, rows, self.threads)

    @extend_schema(
        "ask",
        request=NewQuestionSerializer,
        responses={200: QuestionSerializer, 201: QuestionSerializer},
        summary="Ask for a translation, propose one, or comment on an entry",
    )
    def post(self, request: Request, lexicon: str) -> Response:
        """The answer is 200 if you have joined a question that was open already."""
        question, is_new = asking.ask(self.lexicon, actor=self.actor, **validated(NewQuestionSerializer, request.data))
        return self.shown(question.pk, 201 if is_new else 200)


@extend_schema(tags=["Questions"])
class OneQuestion(_QuestionView):
    @extend_schema("get_question", responses=QuestionSerializer, summary="Read a question")
    def get(self, request: Request, lexicon: str, id: int) -> Response:
        return self.shown(id)

    @extend_schema("withdraw_question", responses={200: QuestionSerializer}, summary="Withdraw your question")
    def delete(self, request: Request, lexicon: str, id: int) -> Response:
        asking.withdraw(self.question(id), actor=self.actor)
        return self.shown(id)


@extend_schema(tags=["Questions"])
class Replies(_QuestionView):
    @extend_schema("reply", request=ReplySerializer, responses=QuestionSerializer, summary="Follow a question up")
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        asking.reply(self.question(id), actor=self.actor, **validated(ReplySerializer, request.data))
        return self.shown(id)


@extend_schema(tags=["Questions"])
class Seen(_QuestionView):
    @extend_schema("see_answer", request=VersionSeenSerializer, responses=QuestionSerializer, summary="Mark it as read")
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        question = self.question(id)
        mark_seen(self.actor, validated(VersionSeenSerializer, request.data)["seen"], question=question)
        return self.shown(id)


@extend_schema(tags=["Questions"])
class Answer(_QuestionView):
    role_to_write = Role.REVIEWER

    @extend_schema("answer", request=AnswerSerializer, responses=QuestionSerializer, summary="Answer or decline")
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        """A translation is accepted as a mined pair is, and can be refused with 409 in the same ways."""
        question, given = self.question(id), validated(AnswerSerializer, request.data)
        if not given.pop("decline"):
            answering.answer(question, actor=self.actor, **given)
        elif given["target"] or "entry" in given:
            raise UserError("A question that is declined takes no translation and no entry.")
        else:
            answering.decline(question, actor=self.actor, seen=given["seen"], text=given["text"])
        return self.shown(id)
