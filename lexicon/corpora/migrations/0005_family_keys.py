"""Keys tell more series of numbers apart, and archives list their files differently."""

import datetime
import re
from typing import Any

from django.db import migrations

from lexicon.formats.patents.numbers import Filing, publication_key

MEMBER = "publication:"
COUNTS_OF_READING = ("skipped_pairs", "family_table_rows", "notes")


def respell_keys(apps: Any, _editor: Any) -> None:
    documents = apps.get_model("corpora", "Document").objects.filter(kind="patent")
    family_key = apps.get_model("corpora", "FamilyKey")
    for document in documents.only("number", "filings").iterator():
        filings = (
            Filing(one["country"], one["number"], datetime.date.fromisoformat(one["date"]) if one["date"] else None)
            for one in document.filings
        )
        wanted = {filing.key[:200] for filing in filings} - {""} | {MEMBER + publication_key(document.number)[:150]}
        keys = family_key.objects.filter(document=document)
        stored = set(keys.values_list("key", flat=True))
        if added := wanted - stored:
            # Keys of other offices may come from another copy of the publication, and stay.
            offices = {key.partition(":")[0] for key in added}
            keys.filter(key__in=[key for key in stored - wanted if key.partition(":")[0] in offices]).delete()
            family_key.objects.bulk_create(family_key(document=document, key=key) for key in sorted(added))
    # A table's kind codes were not kept, so its row holds for both series, as it did.
    listed = apps.get_model("corpora", "ListedMember")
    twins = [
        listed(corpus_id=row.corpus_id, family=row.family, member=row.member + ("U" if "JP" in row.member else "C"))
        for row in listed.objects.iterator()
        if re.fullmatch(rf"{MEMBER}(JP\d+|CN\d{{7}})", row.member)
    ]
    listed.objects.bulk_create(twins, ignore_conflicts=True, batch_size=500)


def read_again(apps: Any, _editor: Any) -> None:
    """A reading step knows a file by its place in an archive, which may have changed. Its job is planned anew."""
    steps = apps.get_model("jobs", "Step").objects
    unfinished = steps.filter(name="corpora.read").exclude(state="done")
    for job in apps.get_model("jobs", "Job").objects.filter(pk__in=unfinished.values("job")):
        stage = unfinished.filter(job=job).earliest("stage").stage
        plan = steps.filter(job=job, name="corpora.plan_reading", stage__lt=stage).latest("stage")
        steps.filter(job=job, stage=stage).delete()
        steps.filter(pk=plan.pk).update(state="pending", attempts=0, error="", sent=None, finished=None)
        # Documents in this state are swept away later in the job.
        apps.get_model("corpora", "Document").objects.filter(job=job, state="read").update(state="reading")
        originals = apps.get_model("corpora", "Original").objects.filter(pk__in=plan.arguments["original_ids"])
        again = set(originals.values_list("name", flat=True))
        failed = zip(job.report.get("failed_files", []), job.report.get("failures", []), strict=True)
        kept = [(name, failure) for name, failure in failed if name not in again]
        job.report = {name: value for name, value in job.report.items() if name not in COUNTS_OF_READING}
        job.report |= {"failed_files": [name for name, _ in kept], "failures": [failure for _, failure in kept]}
        job.stage = plan.stage
        job.save()


class Migration(migrations.Migration):
    dependencies = [("corpora", "0004_identity_and_purges"), ("jobs", "0002_step_names")]

    operations = [migrations.RunPython(respell_keys), migrations.RunPython(read_again)]
