"""Mining in the test's own process, on the invented sample."""

from pathlib import Path

from django.conf import settings

from lexicon.jobs.terminal import run_to_end
from lexicon.mining.models import Candidate
from lexicon.mining.runs import start_mining

SAMPLE = Path(settings.SAMPLES_DIR, "parallel-text.tsv")
SAMPLE_PAIRS = [tuple(line.split("\t")[1:]) for line in SAMPLE.read_text(encoding="utf-8").splitlines()[2:]]


def mine(corpus, **options):
    run_to_end(job := start_mining(corpus, actor=None, **options))
    return job.report


def candidates(corpus, **filters):
    return Candidate.objects.current().filter(corpus=corpus, **filters).order_by("term_hash", "rank")


def validated(corpus, source):
    return [candidate.target for candidate in candidates(corpus, source=source, validated=True)]


def results(corpus):
    return list(candidates(corpus).values_list("source", "target", "score", "validated", "frequency", "share"))
