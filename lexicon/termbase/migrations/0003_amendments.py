from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("termbase", "0002_index_substrings"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="amendments",
            field=models.JSONField(default=list, help_text="Changes to what is approved, which wait for approval."),
        ),
        migrations.AlterField(
            model_name="revision",
            name="has_proposals",
            field=models.BooleanField(help_text="It has a proposed term or an amendment."),
        ),
    ]
