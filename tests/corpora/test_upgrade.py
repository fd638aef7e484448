"""What the migration does with rows as the first release wrote them."""

from importlib import import_module

from django.apps import apps

from lexicon.corpora.models import Document, FamilyKey
from lexicon.inbox.ingestion import start_ingestion
from lexicon.jobs.models import Job, Step
from lexicon.jobs.steps import retry_job
from tests.corpora.ingesting import families, finish, ingest
from tests.corpora.test_input_files import claiming
from tests.formats.files import chinese, file, gazette, tarred, zipped

migration = import_module("lexicon.corpora.migrations.0005_family_keys")


def test_stored_keys_join_the_documents_that_come_later(corpus):
    ingest(corpus, file("a.xml", gazette(about=claiming("US", "62/300,007"))))
    assert FamilyKey.objects.filter(key="US:2016:300007P").update(key="US:2016:300007") == 1
    migration.respell_keys(apps, None)
    stranger = gazette("2020000002", about=claiming("US", "15/300,007")).replace("2018084859", "2018084860")
    ingest(corpus, file("b.xml", chinese(about=claiming("US", "62/300,007"))), file("c.xml", stranger))
    assert families(corpus) == [["CN100000001A", "JP2020000001A"], ["JP2020000002A"]]


def test_a_job_that_stopped_while_reading_an_archive_reads_each_file_once(corpus):
    archive = zipped(
        {"a.tar": tarred({"1.xml": gazette("1"), "2.xml": gazette("2")}), "b.xml": chinese(), "c.doc": "x"}
    )
    job = start_ingestion(corpus, [file("in.zip", archive)], actor=None, mine=False)
    finish(job)
    # As if it had read the documents but not admitted them, with a step left whose place is now another file's.
    read = job.steps.get(name="corpora.read")
    read.arguments["work"] = [{"reader": "patents", "files": [[corpus.originals.get().pk, 1]]}]
    read.save()
    job.steps.filter(stage__gte=read.stage).update(state=Step.State.PENDING)
    job.steps.filter(stage__gt=read.stage).exclude(name__in=["corpora.admit", "corpora.clear_up"]).delete()
    Document.objects.update(state=Document.State.READ, family=None)
    Job.objects.update(state=Job.State.FAILED, stage=read.stage, report=job.report | {"documents": 0})

    migration.read_again(apps, None)
    retry_job(job)
    report = finish(job)
    assert (report["documents"], report.get("already_present"), len(report["failures"])) == (3, None, 1)
    assert sorted(corpus.documents.values_list("number", flat=True)) == ["CN100000001A", "JP1A", "JP2A"]
