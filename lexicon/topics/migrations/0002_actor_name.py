from typing import Any

from django.db import migrations, models


def name_actors(apps: Any, _: Any) -> None:
    for run in apps.get_model("topics", "Run").objects.select_related("actor"):
        user = run.actor
        name = (f"{user.first_name} {user.last_name}".strip() or user.username) if user else "Local curator"
        run.actor_name = name[:200]
        run.save(update_fields=["actor_name"])


class Migration(migrations.Migration):
    dependencies = [("topics", "0001_initial")]

    operations = [
        migrations.RemoveField("cluster", "ipc"),
        migrations.AddField(
            "run", "actor_name", models.CharField(blank=True, help_text="It outlives the account.", max_length=200)
        ),
        migrations.RunPython(name_actors, migrations.RunPython.noop),
    ]
