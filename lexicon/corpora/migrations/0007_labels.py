import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from lexicon.schema import Relabelling


class Migration(Relabelling):
    dependencies = [
        ("access", "0002_preferences"),
        ("corpora", "0006_pieces_and_indexes"),
        ("jobs", "0004_messages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="corpus",
            options={"verbose_name": "corpus", "verbose_name_plural": "corpora"},
        ),
        migrations.AlterModelOptions(
            name="document",
            options={"verbose_name": "document", "verbose_name_plural": "documents"},
        ),
        migrations.AlterModelOptions(
            name="family",
            options={"verbose_name": "family", "verbose_name_plural": "families"},
        ),
        migrations.AlterModelOptions(
            name="purge",
            options={"verbose_name": "purge", "verbose_name_plural": "purges"},
        ),
        migrations.AlterModelOptions(
            name="sentencepair",
            options={"verbose_name": "sentence pair", "verbose_name_plural": "sentence pairs"},
        ),
        migrations.AlterField(
            model_name="corpus",
            name="created",
            field=models.DateTimeField(auto_now_add=True, verbose_name="created"),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="lexicon",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corpora",
                to="access.lexicon",
                verbose_name="lexicon",
            ),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="name",
            field=models.CharField(max_length=200, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="pair_count",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The pairs that count.", verbose_name="pair count"
            ),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="source_language",
            field=models.CharField(max_length=35, verbose_name="source language"),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="target_language",
            field=models.CharField(max_length=35, verbose_name="target language"),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="tokeniser_version",
            field=models.PositiveIntegerField(default=1, verbose_name="tokeniser version"),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="unpublished",
            field=models.BooleanField(
                default=False,
                help_text="Its sentences stay out of every export and out of other lexicons.",
                verbose_name="unpublished",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="added",
            field=models.DateTimeField(auto_now_add=True, verbose_name="added"),
        ),
        migrations.AlterField(
            model_name="document",
            name="applicants",
            field=models.JSONField(blank=True, default=list, verbose_name="applicants"),
        ),
        migrations.AlterField(
            model_name="document",
            name="checksum",
            field=models.CharField(
                help_text="Of the content, however the file was saved.", max_length=64, verbose_name="checksum"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="documents",
                to="corpora.corpus",
                verbose_name="corpus",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="date",
            field=models.DateField(blank=True, null=True, verbose_name="date"),
        ),
        migrations.AlterField(
            model_name="document",
            name="family",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="documents",
                to="corpora.family",
                verbose_name="family",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="file_name",
            field=models.TextField(
                blank=True, default="", help_text="Set once folders were added to its number.", verbose_name="file name"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="filings",
            field=models.JSONField(
                blank=True, default=list, help_text="Its application, PCT and priority numbers.", verbose_name="filings"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="has_text",
            field=models.BooleanField(
                default=True, help_text="It has more than bibliographic data.", verbose_name="has text"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="job",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
                verbose_name="job",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="kind",
            field=models.CharField(
                choices=[("patent", "Patent"), ("text", "Own document"), ("memory", "Translation memory")],
                default="patent",
                max_length=10,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="language",
            field=models.CharField(
                blank=True, help_text="The language it was published in.", max_length=35, verbose_name="language"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="number",
            field=models.TextField(help_text="The publication number, or the file's name.", verbose_name="number"),
        ),
        migrations.AlterField(
            model_name="document",
            name="original_language",
            field=models.CharField(
                blank=True, help_text="The language it was filed in.", max_length=35, verbose_name="original language"
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="state",
            field=models.CharField(
                choices=[("reading", "Reading"), ("read", "Read"), ("ready", "Ready"), ("discarded", "Discarded")],
                default="ready",
                max_length=10,
                verbose_name="state",
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="title",
            field=models.TextField(blank=True, verbose_name="title"),
        ),
        migrations.AlterField(
            model_name="document",
            name="unlinked",
            field=models.BooleanField(
                default=False, help_text="A curator took it out of its family.", verbose_name="placed by hand"
            ),
        ),
        migrations.AlterField(
            model_name="family",
            name="changed",
            field=models.BooleanField(
                default=False, help_text="Its members have changed since it was last aligned.", verbose_name="changed"
            ),
        ),
        migrations.AlterField(
            model_name="family",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="families",
                to="corpora.corpus",
                verbose_name="corpus",
            ),
        ),
        migrations.AlterField(
            model_name="family",
            name="name",
            field=models.TextField(help_text="The number of its earliest member.", verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="actor",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="account",
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="actor_name",
            field=models.CharField(max_length=200, verbose_name="person"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="cited_numbers",
            field=models.JSONField(
                default=list, help_text="Numbers that contexts cite, and no document has.", verbose_name="cited numbers"
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="corpus_name",
            field=models.CharField(blank=True, max_length=200, verbose_name="corpus name"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="document_ids",
            field=models.JSONField(default=list, verbose_name="document ids"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="erased",
            field=models.JSONField(default=dict, help_text="How many of each thing went.", verbose_name="erased"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="finished",
            field=models.DateTimeField(
                blank=True, help_text="When its search found nothing left.", null=True, verbose_name="finished"
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="job",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
                verbose_name="job",
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="lexicon",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="purges",
                to="access.lexicon",
                verbose_name="lexicon",
            ),
        ),
        migrations.AlterField(
            model_name="purge",
            name="number",
            field=models.TextField(verbose_name="number"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="reason",
            field=models.TextField(verbose_name="reason"),
        ),
        migrations.AlterField(
            model_name="purge",
            name="time",
            field=models.DateTimeField(auto_now_add=True, verbose_name="time"),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="alignment",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="corpora.alignment",
                verbose_name="alignment",
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="corpora.corpus",
                verbose_name="corpus",
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="digest",
            field=models.BigIntegerField(
                db_index=True, default=0, help_text="Equal for repeats of a pair.", verbose_name="digest"
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="document",
            field=models.ForeignKey(
                help_text="On the source side.",
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairs",
                to="corpora.document",
                verbose_name="document",
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="label",
            field=models.TextField(
                blank=True, help_text="The file's own name for its place, or the reference sign.", verbose_name="label"
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="part",
            field=models.PositiveIntegerField(
                default=0, help_text="From 1, where a long pair was split at clauses.", verbose_name="part"
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="place",
            field=models.PositiveIntegerField(
                default=0, help_text="Its row in the file or in the alignment, from 1.", verbose_name="place"
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="score",
            field=models.FloatField(default=1.0, verbose_name="score"),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="source",
            field=models.TextField(verbose_name="source"),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="standing",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Counted"), (1, "Repeated"), (2, "Doubtful"), (3, "Too long")],
                default=0,
                verbose_name="standing",
            ),
        ),
        migrations.AlterField(
            model_name="sentencepair",
            name="target",
            field=models.TextField(verbose_name="target"),
        ),
    ]
