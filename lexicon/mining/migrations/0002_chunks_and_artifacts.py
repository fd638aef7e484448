from django.db import migrations, models

REVIEW_MODELS = ["Assignment", "Comment", "Flag", "Presence", "QueueMark"]


class Migration(migrations.Migration):
    dependencies = [("mining", "0001_initial")]

    operations = [
        # The tables stay as they are. `review` takes over the deleted models.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("WordLinks", "mining_wordlinks"),
                migrations.RenameModel("WordLinks", "Chunk"),
                migrations.AlterModelOptions("Chunk", {}),
                *map(migrations.DeleteModel, REVIEW_MODELS),
            ]
        ),
        migrations.AddField(
            "run",
            "tokeniser_version",
            models.PositiveIntegerField(
                default=1, help_text="Of the release that began it. Another release cannot read its chunks and files."
            ),
        ),
        migrations.RemoveConstraint("runfile", "one_file_of_a_name"),
        migrations.AddField(
            model_name="runfile",
            name="part",
            field=models.BigIntegerField(default=0, help_text="Which step of its own stage it is from."),
        ),
        migrations.AddField(
            model_name="runfile",
            name="share",
            field=models.IntegerField(default=0, help_text="Which step of the next stage it is for."),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="settled",
            field=models.BooleanField(
                db_default=False, help_text="Known to need no review: see review/queue/settled.py."
            ),
        ),
        migrations.AlterField(
            model_name="runfile",
            name="name",
            field=models.CharField(help_text="The artifact: see steps/artifacts.py.", max_length=100),
        ),
        migrations.AddConstraint(
            model_name="runfile",
            constraint=models.UniqueConstraint(fields=("run", "name", "share", "part"), name="one_file_of_a_part"),
        ),
        migrations.AddField(
            "validator",
            "creator_name",
            models.CharField(blank=True, help_text="It outlives the account.", max_length=200),
        ),
        migrations.AddField(
            "validator",
            "predecessor",
            models.ForeignKey(
                "mining.validator",
                models.SET_NULL,
                help_text="In use before, unless shipped.",
                null=True,
                related_name="+",
            ),
        ),
    ]
