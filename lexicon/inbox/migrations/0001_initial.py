import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpora", "0001_initial"),
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Inbox",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "folder",
                    models.CharField(
                        help_text="Under the root, in its lexicon's own folder.", max_length=200, unique=True
                    ),
                ),
                ("every", models.PositiveIntegerField(blank=True, help_text="Seconds between two looks.", null=True)),
                ("cron", models.CharField(blank=True, max_length=100)),
                ("checked", models.DateTimeField(blank=True, null=True)),
                ("problem", models.TextField(blank=True, help_text="Why the last look failed.")),
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="inbox", to="corpora.corpus"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "inboxes",
            },
        ),
        migrations.CreateModel(
            name="TakenFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.TextField(
                        help_text="Its path in the folder, percent-encoded, since a name may be in any encoding."
                    ),
                ),
                ("size", models.BigIntegerField()),
                ("modified", models.BigIntegerField(help_text="In nanoseconds.")),
                (
                    "inbox",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="taken_files", to="inbox.inbox"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="jobs.job"),
                ),
            ],
        ),
    ]
