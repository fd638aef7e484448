import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("access", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Corpus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("source_language", models.CharField(max_length=35)),
                ("target_language", models.CharField(max_length=35)),
                ("tokeniser_version", models.PositiveIntegerField(default=1)),
                (
                    "unpublished",
                    models.BooleanField(
                        default=False, help_text="Its sentences stay out of every export and out of other lexicons."
                    ),
                ),
                (
                    "pair_count",
                    models.PositiveBigIntegerField(default=0, help_text="The pairs that counted after its last batch."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corpora", to="access.lexicon"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "corpora",
            },
        ),
        migrations.CreateModel(
            name="Family",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="The number of its earliest member.")),
                (
                    "changed",
                    models.BooleanField(default=False, help_text="Its members have changed since it was last aligned."),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="families", to="corpora.corpus"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "families",
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("patent", "Patent"), ("text", "Own document"), ("memory", "Translation memory")],
                        default="patent",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("read", "Read"),
                            ("ready", "Ready"),
                            ("discarded", "Discarded"),
                        ],
                        default="ready",
                        max_length=10,
                    ),
                ),
                ("number", models.TextField(help_text="The publication number, or the file's name.")),
                ("title", models.TextField(blank=True)),
                (
                    "language",
                    models.CharField(blank=True, help_text="The language it was published in.", max_length=35),
                ),
                (
                    "original_language",
                    models.CharField(blank=True, help_text="The language it was filed in.", max_length=35),
                ),
                ("date", models.DateField(blank=True, null=True)),
                (
                    "ipc",
                    models.TextField(
                        blank=True,
                        help_text="Its classes without inner spaces, each after a space.",
                        verbose_name="IPC",
                    ),
                ),
                ("applicants", models.JSONField(blank=True, default=list)),
                (
                    "filings",
                    models.JSONField(blank=True, default=list, help_text="Its application, PCT and priority numbers."),
                ),
                ("checksum", models.CharField(help_text="Of the content, however the file was saved.", max_length=64)),
                ("has_text", models.BooleanField(default=True, help_text="It has more than bibliographic data.")),
                ("unlinked", models.BooleanField(default=False, help_text="A curator took it out of its family.")),
                ("added", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="corpora.corpus"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "family",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="documents",
                        to="corpora.family",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FamilyKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=200)),
                ("by_hand", models.BooleanField(default=False)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="family_keys", to="corpora.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexSegment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
                (
                    "group_starts",
                    models.BinaryField(help_text="The first id of each group of pairs. Empty until built.", null=True),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="index_segments", to="corpora.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexBucket",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("postings", models.BinaryField()),
                (
                    "segment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="buckets",
                        to="corpora.indexsegment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ListedMember",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("member", models.CharField(max_length=200)),
                ("family", models.CharField(max_length=200)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="listed_members", to="corpora.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Original",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("stored_as", models.CharField(max_length=200)),
                ("encoding", models.CharField(blank=True, help_text="Empty unless the user named one.", max_length=40)),
                ("received", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="originals", to="corpora.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField(help_text="The file's name, inside the archive if the original is one.")),
                ("first", models.BooleanField(default=True, help_text="The document was read from this copy.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="corpora.document"
                    ),
                ),
                (
                    "original",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="corpora.original"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
            },
        ),
        migrations.CreateModel(
            name="Purge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("corpus_name", models.CharField(blank=True, max_length=200)),
                ("number", models.TextField()),
                ("actor_name", models.CharField(max_length=200)),
                ("reason", models.TextField()),
                ("erased", models.JSONField(default=dict, help_text="How many of each thing went.")),
                ("time", models.DateTimeField(auto_now_add=True)),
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
                    "job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="purges", to="access.lexicon"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("title", "Title"),
                            ("abstract", "Abstract"),
                            ("claims", "Claims"),
                            ("description", "Description"),
                        ],
                        max_length=12,
                    ),
                ),
                ("language", models.CharField(max_length=35)),
                ("text", models.TextField(help_text="A paragraph or a claim on each line.")),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="corpora.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Alignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("title", "Title"),
                            ("abstract", "Abstract"),
                            ("claims", "Claims"),
                            ("description", "Description"),
                            ("signs", "Reference signs"),
                            ("memory", "Translation memory"),
                        ],
                        default="memory",
                        max_length=12,
                    ),
                ),
                ("score", models.FloatField(default=1.0)),
                (
                    "document_score",
                    models.FloatField(default=1.0, help_text="How well the two documents match as a whole."),
                ),
                (
                    "unmatched",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="[place, source, target] of each sentence with no counterpart.",
                    ),
                ),
                (
                    "batch",
                    models.PositiveIntegerField(blank=True, help_text="Empty until its batch is complete.", null=True),
                ),
                (
                    "fingerprint",
                    models.BigIntegerField(default=0, help_text="Orders a batch by content, whoever finished first."),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="alignments", to="corpora.corpus"
                    ),
                ),
                (
                    "source_document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="source_alignments",
                        to="corpora.document",
                    ),
                ),
                (
                    "target_document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="target_alignments",
                        to="corpora.document",
                    ),
                ),
                (
                    "source_section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.section",
                    ),
                ),
                (
                    "target_section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SentencePair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "place",
                    models.PositiveIntegerField(
                        default=0, help_text="Its row in the file or in the alignment, from 1."
                    ),
                ),
                (
                    "part",
                    models.PositiveIntegerField(default=0, help_text="From 1, where a long pair was split at clauses."),
                ),
                (
                    "label",
                    models.TextField(blank=True, help_text="The file's own name for its place, or the reference sign."),
                ),
                ("source", models.TextField()),
                ("target", models.TextField()),
                ("score", models.FloatField(default=1.0)),
                (
                    "standing",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Counted"), (1, "Repeated"), (2, "Doubtful"), (3, "Too Long")], default=0
                    ),
                ),
                ("digest", models.BigIntegerField(db_index=True, default=0, help_text="Equal for repeats of a pair.")),
                (
                    "alignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="corpora.alignment",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairs", to="corpora.corpus"
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        help_text="On the source side.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairs",
                        to="corpora.document",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(fields=("lexicon", "name"), name="one_corpus_per_name"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "checksum"], name="corpora_doc_corpus__1a8d3f_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "number"], name="corpora_doc_corpus__9e6df8_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "state"], name="corpora_doc_corpus__04bd0d_idx"),
        ),
        migrations.AddIndex(
            model_name="indexbucket",
            index=models.Index(fields=["segment", "number"], name="corpora_ind_segment_e3dc97_idx"),
        ),
        migrations.AddIndex(
            model_name="listedmember",
            index=models.Index(fields=["corpus", "family"], name="corpora_lis_corpus__72599d_idx"),
        ),
        migrations.AddConstraint(
            model_name="listedmember",
            constraint=models.UniqueConstraint(fields=("corpus", "member", "family"), name="one_row_per_member"),
        ),
        migrations.AddIndex(
            model_name="sentencepair",
            index=models.Index(fields=["alignment", "place", "part"], name="corpora_sen_alignme_fb7413_idx"),
        ),
    ]
