import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
        ("corpora", "0001_initial"),
        ("jobs", "0001_initial"),
        ("termbase", "0002_index_substrings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("changeset", models.PositiveIntegerField(default=0)),
                (
                    "lexicon",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="access.lexicon"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "method",
                    models.CharField(
                        choices=[("wide", "Wide candidates"), ("paper", "The paper's method")], max_length=10
                    ),
                ),
                ("seed", models.IntegerField(default=0)),
                ("validator_digest", models.CharField(default="", max_length=64)),
                ("feature_names", models.JSONField(default=list)),
                ("changeset", models.IntegerField(default=0, help_text="The state of the lexicon that the run read.")),
                ("rebuild", models.BooleanField(default=False)),
                ("rescores_all", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("pairs_added", models.IntegerField(default=0)),
                ("pairs_removed", models.IntegerField(default=0)),
                ("terms_scored", models.IntegerField(default=0)),
                ("new_terms", models.IntegerField(default=0)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="corpora.corpus"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("validated", "Newly validated"),
                            ("unvalidated", "No longer validated"),
                            ("best_changed", "Best translation changed"),
                        ],
                        max_length=12,
                    ),
                ),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("source_key", models.TextField()),
                ("target_key", models.TextField()),
                ("previous_target", models.TextField(default="")),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="mining.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Validator",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "method",
                    models.CharField(
                        choices=[("wide", "Wide candidates"), ("paper", "The paper's method")],
                        default="wide",
                        max_length=10,
                    ),
                ),
                ("parameters", models.JSONField()),
                (
                    "comparison",
                    models.JSONField(
                        default=dict, help_text="This validator and its forerunner on held-out decisions."
                    ),
                ),
                ("in_use", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="validators", to="access.lexicon"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="validator",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="runs", to="mining.validator"
            ),
        ),
        migrations.CreateModel(
            name="WordLinks",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pair_count", models.IntegerField()),
                ("pair_ids", models.BinaryField()),
                (
                    "terms",
                    models.BinaryField(
                        help_text="Each term's hash and frequency, so that planning need not load the rest."
                    ),
                ),
                ("bitext", models.BinaryField()),
                ("links", models.BinaryField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "retired_in",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "word links",
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="access.member"
                    ),
                ),
            ],
            options={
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
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                "indexes": [models.Index(fields=["lexicon", "source_key"], name="comment_by_key")],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("lexicon", "user"), name="one_presence_per_user")],
            },
        ),
        migrations.CreateModel(
            name="PhrasePair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pair_hash", models.BigIntegerField()),
                ("source_hash", models.BigIntegerField()),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("count", models.IntegerField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "retired_in",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["corpus", "pair_hash"], name="phrase_by_hash"),
                    models.Index(
                        condition=models.Q(("retired_in", None), _negated=True),
                        fields=["retired_in"],
                        name="phrase_retired",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PastCandidate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source_key", models.TextField()),
                ("target_key", models.TextField()),
                ("target", models.TextField()),
                ("score", models.FloatField()),
                ("validated", models.BooleanField()),
                ("frequency", models.IntegerField()),
                ("share", models.FloatField()),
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
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["lexicon", "source_key"], name="past_candidate_by_key")],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="mining.run"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("lexicon", "source_key", "target_key", "corpus"), name="one_flag_per_rival"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source_language", models.CharField(max_length=35)),
                ("target_language", models.CharField(max_length=35)),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("source_key", models.TextField()),
                ("target_key", models.TextField()),
                ("term_hash", models.BigIntegerField()),
                ("pair_hash", models.BigIntegerField(help_text="With the corpus, this finds the pair's attestations.")),
                ("target_phrase", models.BigIntegerField(db_default=0, help_text="The hash of the target's tokens.")),
                ("score", models.FloatField(help_text="The probability that the pair is right.")),
                ("validated", models.BooleanField()),
                ("rank", models.SmallIntegerField(help_text="1 for the term's best translation.")),
                ("frequency", models.IntegerField(help_text="Sentence pairs that hold both terms.")),
                ("source_frequency", models.IntegerField(help_text="Sentence pairs that hold the source term.")),
                (
                    "share",
                    models.FloatField(
                        help_text="The part of the term's sentences in which this rival is the translation."
                    ),
                ),
                ("termhood", models.FloatField()),
                ("usefulness", models.FloatField(help_text="The order of the review queue, highest first.")),
                ("features", models.BinaryField(help_text="float32, in the order of the run's feature names.")),
                (
                    "examples",
                    models.JSONField(
                        help_text="[sentence pair id, source start, source end, target start, target end] each."
                    ),
                ),
                (
                    "settled",
                    models.BooleanField(db_default=False, help_text="Known to need no review: see review/settling.py."),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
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
                    "first_run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
                (
                    "retired_in",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("settled", False)),
                        fields=["lexicon", "-usefulness", "id"],
                        name="candidate_queue",
                    ),
                    models.Index(fields=["lexicon", "source_key"], name="candidate_by_key"),
                    models.Index(fields=["corpus", "term_hash"], name="candidate_by_hash"),
                    models.Index(
                        condition=models.Q(("retired_in", None), _negated=True),
                        fields=["retired_in"],
                        name="candidate_retired",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Attestation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pair_hash", models.BigIntegerField()),
                ("count", models.IntegerField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attestations",
                        to="corpora.document",
                    ),
                ),
                (
                    "retired_in",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="mining.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["corpus", "pair_hash"], name="attestation_by_pair"),
                    models.Index(
                        condition=models.Q(("retired_in", None), _negated=True),
                        fields=["retired_in"],
                        name="attestation_retired",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="RunFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("path", models.CharField(max_length=300)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="mining.run"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("run", "name"), name="one_file_of_a_name")],
            },
        ),
        migrations.AddConstraint(
            model_name="validator",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_use", True)), fields=("lexicon", "method"), name="one_validator_in_use"
            ),
        ),
    ]
