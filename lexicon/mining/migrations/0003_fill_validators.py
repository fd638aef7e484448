from typing import Any

from django.db import migrations


def fill_validators(apps: Any, _: Any) -> None:
    """No switch was recorded, but each rescored the corpora, and the runs name their validators."""
    for validator in apps.get_model("mining", "Validator").objects.select_related("created_by"):
        user = validator.created_by
        name = (f"{user.first_name} {user.last_name}".strip() or user.username) if user else "Local curator"
        validator.creator_name = name[:200]
        if validator.in_use:
            runs = apps.get_model("mining", "Run").objects.filter(corpus__lexicon=validator.lexicon_id)
            before = runs.filter(method=validator.method).exclude(validator=validator).order_by("pk").last()
            validator.predecessor_id = before.validator_id if before else None
        validator.save()


class Migration(migrations.Migration):
    """Apart from the new columns, as PostgreSQL builds no index on a table with unchecked foreign keys."""

    dependencies = [("mining", "0002_chunks_and_artifacts")]

    operations = [migrations.RunPython(fill_validators, migrations.RunPython.noop)]
