import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpora", "0001_initial"),
        ("termbase", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("options", models.JSONField(default=dict)),
                (
                    "changeset",
                    models.PositiveIntegerField(default=0, help_text="The state of the lexicon that it drew on."),
                ),
                ("document_count", models.PositiveIntegerField(default=0)),
                ("unassigned_count", models.PositiveIntegerField(default=0)),
                (
                    "pair_count",
                    models.PositiveIntegerField(default=0, help_text="The word pairs it used, stored or not."),
                ),
                ("started", models.DateTimeField(auto_now_add=True)),
                (
                    "finished",
                    models.DateTimeField(blank=True, help_text="Readers ignore a run until it has this.", null=True),
                ),
                ("current", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="clustering_runs", to="corpora.corpus"
                    ),
                ),
            ],
            options={
                "verbose_name": "clustering run",
            },
        ),
        migrations.CreateModel(
            name="Cluster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="From 1, largest first.")),
                ("name", models.CharField(blank=True, max_length=200)),
                (
                    "labels",
                    models.JSONField(default=list, help_text="[language, its most telling terms] for each language."),
                ),
                (
                    "ipc",
                    models.JSONField(
                        default=list, help_text="[subclass, documents], commonest first.", verbose_name="IPC"
                    ),
                ),
                (
                    "field",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="clusters",
                        to="termbase.subjectfield",
                        verbose_name="subject field",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clusters",
                        to="topics.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cron", models.CharField(max_length=100)),
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clustering_schedule",
                        to="corpora.corpus",
                    ),
                ),
            ],
            options={
                "verbose_name": "clustering schedule",
            },
        ),
        migrations.CreateModel(
            name="WordPair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("orthographic", "Orthographic"), ("thematic", "Thematic")], max_length=12
                    ),
                ),
                ("first", models.TextField()),
                ("second", models.TextField()),
                ("similarity", models.FloatField()),
                ("document_count", models.PositiveIntegerField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="word_pairs", to="topics.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=35)),
                ("typicality", models.FloatField(default=0.0, help_text="Its likeness to the rest of the cluster.")),
                ("placed", models.BooleanField(default=False, help_text="It arrived after the run.")),
                (
                    "cluster",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="topics.cluster",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="corpora.document"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("cluster", "document"), name="one_membership_per_cluster")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)), fields=("corpus",), name="one_current_clustering"
            ),
        ),
        migrations.AddConstraint(
            model_name="cluster",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_cluster_per_number"),
        ),
    ]
