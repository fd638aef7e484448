from django.db import migrations

import lexicon.message_fields


class Migration(migrations.Migration):
    dependencies = [
        ("inbox", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="inbox",
            name="problem",
            field=lexicon.message_fields.MessageField(blank=True, help_text="Why the last look failed."),
        ),
    ]
