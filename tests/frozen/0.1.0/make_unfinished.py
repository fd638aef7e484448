"""Made the home in unfinished.zip. It runs only in `termloom shell` of commit e7df4c9."""
# isort: skip_file

from datetime import timedelta
from pathlib import Path

from lexicon.access.lexicons import lexicon_named
from lexicon.corpora.lookup import create_corpus
from lexicon.formats.inputs import Input
from lexicon.inbox.ingestion import start_ingestion
from lexicon.inbox.watching import watch
from lexicon.jobs.models import Step
from lexicon.jobs.running import run_step
from lexicon.jobs.schedules import set_schedule
from lexicon.jobs.steps import cancel_job
from lexicon.termbase.exchange import uploads
from lexicon.termbase.exchange.importing import start_import
from lexicon.termbase.exchange.planning import ImportOptions
from lexicon.topics.pipeline import schedule_clustering

lexicon = lexicon_named("default", create=True)
names = ["JP2016900101A.xml", "CN199000101A.xml"]
files = [Input.from_bytes(name, Path("samples/first-batch", name).read_bytes()) for name in names]
# Each corpus is named for the step that its job has reached.
for name in ["read", "align", "validate", "archive_candidates", "gather"]:
    corpus = create_corpus(lexicon, name, "ja", "zh")
    job = start_ingestion(corpus, files, actor=None)
    while not (step := Step.objects.due().filter(job=job).first()).function.endswith(f".{name}"):
        run_step(step.pk)
cancel_job(job)
glossary = Input.from_bytes("glossary.tsv", "ja\tzh\n軸受\t轴承\n".encode())
start_import(lexicon, uploads.keep(lexicon, glossary), "", ImportOptions(), actor=None)
watch(corpus, "weekly", cron="0 2 * * 1")
schedule_clustering(corpus, "0 3 * * 1")
set_schedule("tidy", "lexicon.jobs.sweeping.tidy", {}, every=timedelta(hours=1))
Step.objects.update(worker="")
