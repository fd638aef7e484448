import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models import OuterRef, Subquery

from lexicon.batching import batches
from lexicon.termbase.entries.pronunciation import reading_key
from lexicon.termbase.substrings import create_reading_index, drop_reading_index


def name_deciders(apps: Apps, _editor: object) -> None:
    """An undo or a renaming copies a verdict into someone else's changeset, so the name is that of its first."""
    decisions = apps.get_model("termbase", "Decision")._base_manager
    same = {name: OuterRef(name) for name in ("lexicon", "source_key", "target_key", "decided_at")}
    decisions.update(actor_name=Subquery(decisions.filter(**same).order_by("pk").values("changeset__actor_name")[:1]))


def key_readings(apps: Apps, _editor: object) -> None:
    terms = apps.get_model("termbase", "Term")._base_manager
    keys = {pk: reading_key(extras) for pk, extras in terms.exclude(extras={}).values_list("pk", "extras").iterator()}
    revisions = apps.get_model("termbase", "Revision")._base_manager.exclude(extras={}).values_list("pk", "extras")
    for batch in batches([(pk, key) for pk, extras in revisions.iterator() if (key := reading_key(extras))]):
        firsts = dict(terms.filter(revision__in=dict(batch)).order_by("-pk").values_list("revision_id", "pk"))
        keys |= {firsts[pk]: f"{keys.get(firsts[pk], '')} {key}".strip()[:640] for pk, key in batch if pk in firsts}
    for batch in batches(terms.model(pk=pk, reading_key=key) for pk, key in keys.items() if key):
        terms.bulk_update(batch, ["reading_key"])


class Migration(migrations.Migration):
    dependencies = [
        ("access", "0001_initial"),
        ("termbase", "0003_amendments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="changeset",
            name="answers",
            field=models.ForeignKey(
                help_text="The proposal that it settles.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="answered_by",
                to="termbase.changeset",
            ),
        ),
        migrations.AddField(
            model_name="decision",
            name="actor_name",
            field=models.CharField(default="", help_text="It outlives the account.", max_length=200),
        ),
        migrations.AddField(
            model_name="subjectfield",
            name="created_by",
            field=models.ForeignKey(
                editable=False,
                help_text="The changeset that brought it in by naming it. Empty once a curator has set it up.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="termbase.changeset",
            ),
        ),
        migrations.AddField(
            model_name="term",
            name="reading_key",
            field=models.TextField(db_default="", help_text="The search keys of its imported readings."),
        ),
        migrations.AlterField(
            model_name="changeset",
            name="kind",
            field=models.CharField(
                choices=[
                    ("create", "New entry"),
                    ("edit", "Edit"),
                    ("remove", "Removal"),
                    ("merge", "Merge"),
                    ("split", "Split"),
                    ("deprecate", "Deprecation"),
                    ("bulk_edit", "Bulk edit"),
                    ("copy", "Copy"),
                    ("import", "Import"),
                    ("accept", "Acceptance"),
                    ("reject", "Rejection"),
                    ("correct", "Correction"),
                    ("reopen", "Reopening"),
                    ("bulk_decision", "Bulk decision"),
                    ("approve", "Approval"),
                    ("decline", "Declined proposal"),
                    ("rename_field", "Renamed field"),
                    ("undo", "Undo"),
                    ("purge", "Purge"),
                    ("settings", "Settings"),
                    ("members", "Members"),
                    ("propose", "Proposal"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="changeset",
            index=models.Index(fields=["lexicon", "kind", "number"], name="changeset_by_kind"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("reading_key__gt", "")), fields=["lexicon", "reading_key"], name="term_by_reading"
            ),
        ),
        migrations.RunPython(create_reading_index, drop_reading_index),
        migrations.RunPython(name_deciders, migrations.RunPython.noop),
        migrations.RunPython(key_readings, migrations.RunPython.noop),
    ]
