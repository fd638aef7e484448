from django.apps.registry import Apps
from django.db import migrations, models


def keep_names(apps: Apps, schema_editor: object) -> None:
    jobs = apps.get_model("jobs", "Job").objects
    for user in apps.get_model("auth", "User").objects.all():
        jobs.filter(actor=user).update(
            actor_name=(f"{user.first_name} {user.last_name}".strip() or user.username)[:200]
        )


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_step_names")]
    operations = [
        migrations.AddField(
            "job",
            "actor_name",
            models.CharField(default="Local curator", help_text="It outlives the account.", max_length=200),
        ),
        migrations.RunPython(keep_names),
    ]
