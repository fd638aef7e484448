from django.db import migrations

from lexicon.termbase.substrings import create_index, drop_index


class Migration(migrations.Migration):
    dependencies = [("termbase", "0001_initial")]
    operations = [migrations.RunPython(create_index, drop_index)]
