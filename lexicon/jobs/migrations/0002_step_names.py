"""Steps and schedules were named by the dotted paths of their functions."""

import json
from typing import Any

from django.db import migrations, models

NAMES = {
    "lexicon.corpora.admission.admit": "corpora.admit",
    "lexicon.corpora.aligning.align": "corpora.align",
    "lexicon.corpora.aligning.plan_alignment": "corpora.plan_alignment",
    "lexicon.corpora.aligning.publish": "corpora.publish_batch",
    "lexicon.corpora.reading.plan_reading": "corpora.plan_reading",
    "lexicon.corpora.reading.read": "corpora.read",
    "lexicon.corpora.stages.clear_up": "corpora.clear_up",
    "lexicon.corpora.stages.link": "corpora.link",
    "lexicon.corpora.stages.unlink": "corpora.unlink",
    "lexicon.corpora.stages.withdraw": "corpora.withdraw",
    "lexicon.corpora.text_index.build_segment": "corpora.build_index_segment",
    "lexicon.corpora.text_index.plan_index": "corpora.plan_index",
    "lexicon.inbox.ingestion.open_report": "inbox.open_report",
    "lexicon.inbox.watching.collect": "inbox.collect",
    "lexicon.inbox.watching.file_away": "inbox.file_away",
    "lexicon.inbox.watching.look": "inbox.look",
    "lexicon.jobs.sweeping.tidy": "jobs.tidy",
    "lexicon.mining.steps.planning.plan_run": "mining.start_run",
    "lexicon.mining.steps.retraining.train": "mining.train",
    "lexicon.site.purge.erase_quotations": "purge.erase_quotations",
    "lexicon.site.purge.erase_traces": "purge.erase_traces",
    "lexicon.site.withdrawal.delete_corpus": "corpora.delete",
    "lexicon.termbase.exchange.importing.import_step": "termbase.import",
    "lexicon.termbase.large_changes.answer_proposals": "termbase.answer_proposals",
    "lexicon.termbase.large_changes.change_field": "termbase.change_field",
    "lexicon.termbase.large_changes.copy": "termbase.copy",
    "lexicon.termbase.large_changes.edit": "termbase.edit",
    "lexicon.termbase.large_changes.undo": "termbase.undo",
    "lexicon.topics.pipeline.start_scheduled": "topics.start_clustering",
    "lexicon.topics.steps.cluster_corpus": "topics.cluster",
    "lexicon.topics.steps.place_documents": "topics.place",
}
STEPS_OF_A_RUN = "lexicon.mining.steps."
COUNTS_OF_A_RUN = ("new_terms", "newly_validated", "no_longer_validated", "changed_translations")


def rename(apps: Any, _editor: Any) -> None:
    steps = apps.get_model("jobs", "Step").objects
    for old, new in NAMES.items():
        steps.filter(name=old).update(name=new)
    # The files of an unfinished run cannot be read any more. It starts again, which discards what it had written.
    of_runs = steps.filter(name__startswith=STEPS_OF_A_RUN)
    for job in apps.get_model("jobs", "Job").objects.filter(pk__in=of_runs.exclude(state="done").values("job")):
        of_runs.filter(job=job).delete()
        start = steps.filter(job=job, name="mining.start_run")
        start.update(state="pending", attempts=0, error="", sent=None, finished=None)
        job.stage = start.earliest("stage").stage
        job.report = {name: value for name, value in job.report.items() if name not in COUNTS_OF_A_RUN}
        job.save()
    for old in set(of_runs.values_list("name", flat=True)):
        steps.filter(name=old).update(name="mining." + old.rpartition(".")[2])
    for schedule in apps.get_model("django_celery_beat", "PeriodicTask").objects.filter(task="termloom.run_schedule"):
        call = json.loads(schedule.kwargs)
        schedule.kwargs = json.dumps(call | {"function": NAMES.get(call["function"], call["function"])})
        schedule.save()


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial"), ("django_celery_beat", "0019_alter_periodictasks_options")]

    operations = [
        migrations.RenameField("step", "function", "name"),
        migrations.AlterField("step", "name", models.CharField(help_text="See registry.py.", max_length=200)),
        migrations.RunPython(rename),
    ]
