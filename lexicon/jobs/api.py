from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.reverse import reverse

from lexicon.jobs.models import Job
from lexicon.jobs.steps import cancel_job, retry_job
from lexicon.messages import Message
from lexicon.web.api.endpoints import LexiconView, Paging, Shape, page_from, page_of, validated


class JobSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    state = serializers.ChoiceField(Job.State.choices)
    error = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField(source="created")
    finished_at = serializers.DateTimeField(source="finished", allow_null=True)


class JobDetailSerializer(JobSerializer):
    steps_done = serializers.IntegerField()
    steps_known = serializers.IntegerField(help_text="A step may add more.")
    report = serializers.DictField(help_text="Counts, and lists of lines such as `failures`.")


class _JobQuery(Paging):
    state = serializers.ChoiceField(Job.State.choices, required=False)


def started(request: Request, job: Job) -> Response:
    address = reverse("api:job", args=[job.lexicon.slug, job.pk], request=request)
    return Response(_described(job), status=202, headers={"Location": address})


def _described(job: Job) -> dict[str, Any]:
    job.refresh_from_db()
    done, known = job.progress()
    report = _as_sentences(job.report)
    return JobDetailSerializer({**vars(job), "report": report, "steps_done": done, "steps_known": known}).data


def _as_sentences(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_sentences(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_as_sentences(item) for item in value]
    return str(value) if isinstance(value, Message) else value


@extend_schema(tags=["Jobs"])
class Jobs(LexiconView):
    @extend_schema("list_jobs", [_JobQuery], responses=page_of(JobSerializer), summary="List jobs, newest first")
    def get(self, request: Request, lexicon: str) -> Response:
        state = validated(_JobQuery, request.query_params).get("state")
        jobs = self.lexicon.jobs.defer("report")
        return page_from(request, JobSerializer, jobs.filter(state=state) if state else jobs)


@extend_schema(tags=["Jobs"])
class OneJob(LexiconView):
    @extend_schema("get_job", responses=JobDetailSerializer, summary="Read a job's progress and report")
    def get(self, request: Request, lexicon: str, id: int) -> Response:
        return Response(_described(get_object_or_404(self.lexicon.jobs, pk=id)))


@extend_schema(tags=["Jobs"])
class CancelJob(LexiconView):
    @extend_schema("cancel_job", request=None, responses=JobDetailSerializer, summary="Cancel a job")
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        cancel_job(job := get_object_or_404(self.lexicon.jobs, pk=id))
        return Response(_described(job))


@extend_schema(tags=["Jobs"])
class RetryJob(LexiconView):
    @extend_schema("retry_job", request=None, responses={202: JobDetailSerializer}, summary="Resume a stopped job")
    def post(self, request: Request, lexicon: str, id: int) -> Response:
        retry_job(job := get_object_or_404(self.lexicon.jobs, pk=id))
        return started(request, job)
