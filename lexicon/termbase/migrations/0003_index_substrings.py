from django.db import migrations

from lexicon.termbase.substrings import create_index, drop_index


class Migration(migrations.Migration):
    dependencies = [("termbase", "0002_remove_decision_decision_by_key_and_more")]
    operations = [migrations.RunPython(create_index, drop_index)]
