from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def fill_in(apps: Any, schema_editor: Any) -> None:
    """A job that was stopped may have left a count behind, and from now on counts are only added to."""
    documents = apps.get_model("corpora", "Document").objects
    for pk, number in list(documents.exclude(kind="patent").filter(number__contains="/").values_list("pk", "number")):
        documents.filter(pk=pk).update(file_name=number.rpartition("/")[2])
    corpora = apps.get_model("corpora", "Corpus").objects
    counted = apps.get_model("corpora", "SentencePair").objects.filter(standing=0, alignment__batch__isnull=False)
    for pk in list(corpora.values_list("pk", flat=True)):
        corpora.filter(pk=pk).update(pair_count=counted.filter(corpus=pk).count())


def leave_pieces_uncompressed(apps: Any, schema_editor: Any) -> None:
    """They last minutes, and compressing them would hold up the one step that reads the file."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE corpora_piece ALTER COLUMN pairs SET STORAGE EXTERNAL")


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0005_family_keys"),
        ("jobs", "0003_actor_name"),
    ]

    operations = [
        migrations.CreateModel(
            name="Piece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pairs", models.BinaryField(help_text="JSON: the row, source, target and label of each.")),
            ],
        ),
        migrations.RemoveIndex(
            model_name="document",
            name="corpora_doc_corpus__1a8d3f_idx",
        ),
        migrations.RemoveIndex(
            model_name="document",
            name="corpora_doc_corpus__9e6df8_idx",
        ),
        migrations.AddField(
            model_name="document",
            name="file_name",
            field=models.TextField(blank=True, default="", help_text="Set once folders were added to its number."),
        ),
        migrations.AlterField(
            model_name="corpus",
            name="pair_count",
            field=models.PositiveBigIntegerField(default=0, help_text="The pairs that count."),
        ),
        migrations.AddIndex(
            model_name="alignment",
            index=models.Index(fields=["corpus", "batch", "fingerprint"], name="corpora_ali_corpus__5bbd5d_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "checksum", "state"], name="corpora_doc_corpus__0254c8_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "number", "state"], name="corpora_doc_corpus__24ca7c_idx"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["corpus", "file_name", "state"], name="corpora_doc_corpus__f0ef24_idx"),
        ),
        migrations.AddIndex(
            model_name="family",
            index=models.Index(fields=["corpus", "changed"], name="corpora_fam_corpus__56ee6a_idx"),
        ),
        migrations.AddField(
            model_name="piece",
            name="alignment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pieces", to="corpora.alignment"
            ),
        ),
        migrations.RunPython(leave_pieces_uncompressed, migrations.RunPython.noop),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
