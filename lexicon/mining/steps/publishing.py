"""The last steps of a run."""

from django.db import transaction
from django.utils import timezone

from extraction.languages import TOKENISER_VERSION
from lexicon.corpora.models import Corpus
from lexicon.database import bulk_insert
from lexicon.mining.flags import raise_flags
from lexicon.mining.models import Attestation, Candidate, PastCandidate, PhrasePair, Run, WordLinks
from lexicon.mining.run_files import LEXICON, MODEL, remove_files
from lexicon.mining.steps.workspace import Workspace, run_step

_ROWS_PER_TRANSACTION = 5000
_REMEMBERED = ["lexicon", "run", "source_key", "target_key", "target", "score", "validated", "frequency", "share"]


@run_step
def publish(workspace: Workspace) -> None:
    with workspace.commit():
        Run.objects.filter(pk=workspace.run.pk).update(published_at=timezone.now())
        Corpus.objects.filter(pk=workspace.corpus.pk).update(tokeniser_version=TOKENISER_VERSION)


@run_step
def tidy(workspace: Workspace) -> None:
    """Readers already ignore all that goes here, so it goes in small transactions, and a second attempt carries on."""
    published = workspace.corpus.runs.published()
    retired = {"retired_in__in": list(published.values_list("pk", flat=True)), "retired_in__isnull": False}
    while rows := list(Candidate.objects.filter(**retired).values_list("pk", *_REMEMBERED)[:_ROWS_PER_TRANSACTION]):
        with transaction.atomic():
            bulk_insert(PastCandidate, _REMEMBERED, [row[1:] for row in rows])
            Candidate.objects.filter(pk__in=[row[0] for row in rows]).delete()
    for model in Attestation, PhrasePair, WordLinks:
        while ids := list(model.objects.filter(**retired).values_list("pk", flat=True)[:_ROWS_PER_TRANSACTION]):
            model.objects.filter(pk__in=ids).delete()
    latest = published.latest("pk")
    for run in published.filter(files__isnull=False).distinct():
        remove_files(run, keep=[MODEL, LEXICON] if run == latest else [])
    if workspace.run == latest:
        raise_flags(latest)
