from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("termbase", "0004_approval_and_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="approved_version",
            field=models.PositiveIntegerField(
                help_text="The changeset that last wrote its approved part, if that was an earlier one.", null=True
            ),
        ),
    ]
