"""The sample's publications as material for tests, and ingestion without mining."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from lexicon.corpora.models import Corpus
from lexicon.corpora.pairs import counted_pairs
from lexicon.formats.files.inputs import Input
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.dispatch import dispatch
from lexicon.jobs.models import Step
from lexicon.jobs.running import run_step
from lexicon.jobs.terminal import run_to_end
from lexicon.operations.purge.steps import start_purge
from lexicon.operations.purge.targets import Target

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
# A first filing, its Chinese application and that application's grant; then an unrelated family.
JP, CN, CN_GRANT = "JP2016900101A", "CN199000101A", "CN199000101B"
OTHER_JP, OTHER_CN = "JP2016900301A", "CN199000301A"


def publication(number, *changes, batch="first-batch"):
    """`changes` are pairs of a text in the XML and its replacement."""
    xml = (SAMPLES / batch / f"{number}.xml").read_text(encoding="utf-8")
    for old, new in changes:
        assert old in xml
        xml = xml.replace(old, new)
    return text_file(f"{number}.xml", xml)


def text_file(name, text, encoding="utf-8"):
    return Input.from_bytes(name, text.encode(encoding))


def table(name, *pairs):
    return text_file(name, "ja\tzh\n" + "".join(f"{source}\t{target}\n" for source, target in pairs))


def finish(job):
    """Returns its report, in English."""
    if connection.in_atomic_block and not settings.REDIS_URL:  # The same steps, without polling for progress.
        dispatch()
        while step := Step.objects.due().filter(job=job).first():
            if not run_step(step.pk):
                break
    run_to_end(job)
    # The count is kept up and never taken anew, so every test that runs a job checks it.
    for corpus in Corpus.objects.filter(pk=job.lock.removeprefix("corpus:")) if job.lock.startswith("corpus:") else ():
        assert corpus.pair_count == counted_pairs(corpus).count()
    return {name: list(map(str, value)) if isinstance(value, list) else value for name, value in job.report.items()}


def ingest(corpus, *files, mine=False):
    """A string stands for that publication of the sample. Returns the job's report."""
    inputs = [publication(file) if isinstance(file, str) else file for file in files]
    return finish(start_ingestion(corpus, inputs, actor=None, mine=mine))


def purge(lexicon, *names, family=False):
    """Returns its record."""
    record, job = start_purge(Target.named(lexicon, names, family=family), actor=None, reason="Not yet filed")
    finish(job)
    record.refresh_from_db()
    return record


def counted(corpus):
    return list(counted_pairs(corpus).values_list("source", "target"))


def families(corpus):
    return sorted(sorted(family.documents.values_list("number", flat=True)) for family in corpus.families.all())


def stored_files(settings):
    return [path for path in Path(settings.MEDIA_ROOT, "originals").rglob("*") if path.is_file()]
