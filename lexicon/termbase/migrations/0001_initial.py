import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Changeset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Empty while it is being written.", null=True)),
                (
                    "kind",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                ("actor_name", models.CharField(help_text="It outlives the account.", max_length=200)),
                ("reason", models.TextField(blank=True)),
                (
                    "origin",
                    models.TextField(blank=True, help_text="The run, file or lexicon that the change came from."),
                ),
                ("summary", models.TextField(blank=True, help_text="The terms concerned, where they are few.")),
                ("details", models.JSONField(default=dict)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "touched_at",
                    models.DateTimeField(help_text="The writer's last sign of life. Empty once abandoned.", null=True),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("removed", models.PositiveIntegerField(default=0)),
                ("decided", models.PositiveIntegerField(default=0)),
                ("reopened", models.PositiveIntegerField(default=0)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changesets",
                        to="access.lexicon",
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="termbase.changeset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="access.lexicon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source_language", models.CharField(max_length=35)),
                ("target_language", models.CharField(max_length=35)),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("source_key", models.TextField()),
                ("target_key", models.TextField()),
                ("key_version", models.PositiveSmallIntegerField()),
                (
                    "verdict",
                    models.CharField(
                        choices=[("accepted", "Accepted"), ("rejected", "Rejected"), ("corrected", "Corrected")],
                        max_length=9,
                    ),
                ),
                (
                    "field",
                    models.CharField(
                        blank=True, help_text="Empty for every field.", max_length=200, verbose_name="subject field"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("decided_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("score", models.FloatField(help_text="The validator's, when the pair was decided.", null=True)),
                (
                    "evidence",
                    models.JSONField(default=dict, help_text="What mining knew of the pair then, for training."),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "changeset",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
                (
                    "concept",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.concept",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="access.lexicon",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
            ],
            options={
                "default_manager_name": "history",
            },
            managers=[
                ("history", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("number", models.PositiveIntegerField(help_text="The last changeset that it includes.")),
                ("note", models.TextField(blank=True)),
                ("actor_name", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="releases", to="access.lexicon"
                    ),
                ),
            ],
            options={
                "ordering": ["-number", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(
                        choices=[("added", "Added"), ("changed", "Changed"), ("removed", "Removed")], max_length=7
                    ),
                ),
                ("field", models.CharField(blank=True, max_length=200, verbose_name="subject field")),
                ("definition", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                (
                    "extras",
                    models.JSONField(default=dict, help_text="Imported fields that have no place of their own."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("proposed", "Proposed"), ("approved", "Approved")],
                        help_text="Approved when any of its terms is.",
                        max_length=8,
                    ),
                ),
                ("has_proposals", models.BooleanField()),
                (
                    "changeset",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
                (
                    "concept",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.concept",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="access.lexicon",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
            ],
            options={
                "default_manager_name": "history",
            },
            managers=[
                ("history", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="SubjectField",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("ipc_prefixes", models.JSONField(blank=True, default=list, verbose_name="IPC prefixes")),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="subject_fields", to="access.lexicon"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=35)),
                ("text", models.TextField()),
                ("key", models.TextField(help_text="The identity key.")),
                ("search_key", models.TextField()),
                ("key_version", models.PositiveSmallIntegerField()),
                (
                    "usage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("preferred", "Preferred"),
                            ("admitted", "Admitted"),
                            ("", "Not stated"),
                            ("deprecated", "Deprecated"),
                            ("forbidden", "Forbidden"),
                        ],
                        max_length=10,
                    ),
                ),
                ("state", models.CharField(choices=[("proposed", "Proposed"), ("approved", "Approved")], max_length=8)),
                ("proposer", models.IntegerField(help_text="The id of the user who may not approve it.", null=True)),
                ("part_of_speech", models.CharField(blank=True, max_length=100)),
                ("note", models.TextField(blank=True)),
                ("contexts", models.JSONField(default=list)),
                (
                    "extras",
                    models.JSONField(default=dict, help_text="Imported fields that have no place of their own."),
                ),
                (
                    "changeset",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
                (
                    "concept",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.concept",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="access.lexicon",
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="termbase.changeset",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="terms",
                        to="termbase.revision",
                    ),
                ),
            ],
            options={
                "default_manager_name": "history",
            },
            managers=[
                ("history", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name="changeset",
            index=models.Index(
                condition=models.Q(("number", None)), fields=["number", "id"], name="changeset_unpublished"
            ),
        ),
        migrations.AddIndex(
            model_name="changeset",
            index=models.Index(fields=["lexicon", "published_at"], name="changeset_by_time"),
        ),
        migrations.AddConstraint(
            model_name="changeset",
            constraint=models.UniqueConstraint(fields=("lexicon", "number"), name="one_changeset_per_number"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["lexicon", "source_key", "target_key"], name="decision_by_key"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["concept", "lexicon"], name="decision_by_concept"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["changeset"], name="decision_by_changeset"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("replaced_by__isnull", False)), fields=["replaced_by"], name="decision_replaced"
            ),
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("lexicon", "name"), name="one_release_per_name"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["concept", "lexicon"], name="revision_by_concept"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["lexicon", "id"], name="revision_in_order"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["lexicon", "field", "id"], name="revision_by_field"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("has_proposals", True)), fields=["lexicon", "id"], name="revision_with_proposals"
            ),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("replaced_by__isnull", False)), fields=["replaced_by"], name="revision_replaced"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("changeset", "concept"), name="one_revision_per_changeset"),
        ),
        migrations.AddConstraint(
            model_name="subjectfield",
            constraint=models.UniqueConstraint(fields=("lexicon", "name"), name="one_field_per_name"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["concept", "lexicon"], name="term_by_concept"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["lexicon", "key"], name="term_by_key"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["lexicon", "language", "search_key"], name="term_in_order"),
        ),
    ]
