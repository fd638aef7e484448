import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
        ("corpora", "0001_initial"),
        ("mining", "0002_chunks_and_artifacts"),
        ("termbase", "0003_amendments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    # The tables were made by `mining`.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="QueueMark",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("changeset", models.PositiveIntegerField(default=0)),
                        (
                            "lexicon",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="access.lexicon"
                            ),
                        ),
                    ],
                    options={
                        "db_table": "mining_queuemark",
                    },
                ),
                migrations.CreateModel(
                    name="Assignment",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("source_language", models.CharField(max_length=35)),
                        ("source_key", models.TextField()),
                        (
                            "lexicon",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="access.lexicon",
                            ),
                        ),
                        (
                            "member",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="assignments",
                                to="access.member",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "mining_assignment",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("lexicon", "source_key", "source_language"), name="one_assignee_per_term"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Comment",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("source_language", models.CharField(max_length=35)),
                        ("source_key", models.TextField()),
                        ("source", models.TextField()),
                        ("target", models.TextField(help_text="The translation that was on the screen.")),
                        ("target_language", models.CharField(max_length=35)),
                        ("text", models.TextField()),
                        ("author_name", models.CharField(help_text="It outlives the account.", max_length=200)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "author",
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
                                related_name="+",
                                to="access.lexicon",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "mining_comment",
                        "indexes": [models.Index(fields=["lexicon", "source_key"], name="comment_by_key")],
                    },
                ),
                migrations.CreateModel(
                    name="Flag",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("source_language", models.CharField(max_length=35)),
                        ("source_key", models.TextField()),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("overtaken", "A rival leads in the corpus"),
                                    ("turning", "A rival leads in the new documents"),
                                ],
                                max_length=10,
                            ),
                        ),
                        ("target_language", models.CharField(max_length=35)),
                        ("source", models.TextField()),
                        ("target", models.TextField(help_text="The rival.")),
                        ("target_key", models.TextField()),
                        ("frequency", models.IntegerField(help_text="The rival's sentence pairs in the corpus.")),
                        (
                            "rival_count",
                            models.IntegerField(help_text="In the corpus or in the new documents, as the kind says."),
                        ),
                        (
                            "approved_count",
                            models.IntegerField(help_text="The same for the translations that the lexicon allows."),
                        ),
                        ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("dismissed_at", models.DateTimeField(null=True)),
                        ("dismissed_by", models.CharField(blank=True, max_length=200)),
                        ("note", models.CharField(blank=True, max_length=500)),
                        (
                            "concept",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="termbase.concept"
                            ),
                        ),
                        (
                            "corpus",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpora.corpus"
                            ),
                        ),
                        (
                            "lexicon",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="access.lexicon",
                            ),
                        ),
                        (
                            "run",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="mining.run",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "mining_flag",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("lexicon", "source_key", "target_key", "corpus"), name="one_flag_per_rival"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Presence",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("term_hash", models.BigIntegerField()),
                        ("seen_at", models.DateTimeField()),
                        (
                            "lexicon",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="access.lexicon",
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "db_table": "mining_presence",
                        "constraints": [
                            models.UniqueConstraint(fields=("lexicon", "user"), name="one_presence_per_user")
                        ],
                    },
                ),
            ]
        )
    ]
