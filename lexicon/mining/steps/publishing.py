"""Publishing a run, and removing what it replaced. Readers ignore that already, so it goes in small transactions."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from extraction.languages import TOKENISER_VERSION
from lexicon.corpora.models import Corpus
from lexicon.database import Among, bulk_insert
from lexicon.mining.models import Attestation, Candidate, Chunk, PastCandidate, PhrasePair, Run, RunResult
from lexicon.mining.run_files import LASTING, remove_files
from lexicon.mining.steps.workspace import Workspace, mining_step

_ROWS_PER_TRANSACTION = 5000
_REMEMBERED = ["lexicon", "run", "source_key", "target_key", "target", "score", "validated", "frequency", "share"]


@mining_step("mining.publish", restarts=True)
def publish(workspace: Workspace) -> None:
    with workspace.commit():
        Run.objects.filter(pk=workspace.run.pk).update(published_at=timezone.now())
        Corpus.objects.filter(pk=workspace.corpus.pk).update(tokeniser_version=TOKENISER_VERSION)


@mining_step("mining.archive_candidates")
def archive_candidates(workspace: Workspace) -> None:
    retired = _retired(workspace.corpus, Candidate).values_list("pk", *_REMEMBERED)
    while rows := list(retired[:_ROWS_PER_TRANSACTION]):
        with transaction.atomic():
            bulk_insert(PastCandidate, _REMEMBERED, [row[1:] for row in rows])
            Candidate.objects.filter(Among("pk", [row[0] for row in rows])).delete()


@mining_step("mining.drop_old_phrases")
def drop_old_phrases(workspace: Workspace) -> None:
    _delete(_retired(workspace.corpus, PhrasePair))


@mining_step("mining.tidy")
def tidy(workspace: Workspace) -> None:
    for model in Attestation, Chunk:
        _delete(_retired(workspace.corpus, model))
    published = workspace.corpus.runs.published()
    latest = published.latest("pk")
    for run in published.filter(files__isnull=False).distinct():
        remove_files(run, keep=LASTING if run == latest else [])


def _retired(corpus: Corpus, model: type[RunResult]) -> QuerySet[Any]:
    published = list(corpus.runs.published().values_list("pk", flat=True))
    return model._base_manager.filter(retired_in__in=published, retired_in__isnull=False)


def _delete(rows: QuerySet[Any]) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:_ROWS_PER_TRANSACTION]):
        rows.model.objects.filter(Among("pk", ids)).delete()
