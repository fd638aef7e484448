"""Gives their codes to the origins and reasons that 0.1.0 wrote as English sentences. People's words stay."""

import re
from typing import Any

from django.db import migrations

from lexicon.message_fields import MessageField
from lexicon.messages import Message, Text, listed

_DECISIONS = ["accept", "reject", "correct", "bulk_decision"]
_REJECTIONS = ["Wrong translation", "Not a term", "Part of a longer term", "Too general", "Against the client's usage"]
# Only these kinds of change had these sentences. In an import, "Run 1 of tests.csv" is the name of a file.
_KNOWN = [
    ("origin", _DECISIONS, ["Run %(run)s of %(corpus)s"]),
    ("origin", ["copy"], ["Another lexicon"]),
    ("origin", ["import"], ["Sample glossary"]),
    ("reason", ["reject", "bulk_decision"], _REJECTIONS),
    ("reason", ["reopen"], ["Settled colliding verdicts"]),
    ("reason", ["edit"], ["Restored the entry as it was after change %(number)s"]),
]


def _coded(sentence: str, code: str) -> Text:
    pattern = re.sub(r"%\((\w+)\)s", lambda name: f"(?P<{name[1]}>{'.+' if name[1] == 'corpus' else '[0-9]+'})", code)
    matches = [re.fullmatch(pattern, part) for part in re.split(", (?=Run [0-9]+ of )", sentence)]
    parts = [Message(code, match.groupdict()) for match in matches if match]
    return sentence if len(parts) < len(matches) else parts[0] if len(parts) == 1 else listed(parts)


def give_codes(apps: Any, _: Any) -> None:
    changesets = apps.get_model("termbase", "Changeset").objects
    for column, kinds, codes in _KNOWN:
        for code in codes:
            rows = changesets.filter(kind__in=kinds, **{f"{column}__startswith": code.partition("%")[0]})
            for sentence in list(rows.values_list(column, flat=True).distinct()):
                rows.filter(**{column: sentence}).update(**{column: _coded(sentence, code)})


class Migration(migrations.Migration):
    dependencies = [("termbase", "0005_approved_version")]

    operations = [
        migrations.AlterField("changeset", "reason", MessageField(blank=True)),
        migrations.AlterField(
            "changeset",
            "origin",
            MessageField(blank=True, help_text="The run, file or lexicon that the change came from."),
        ),
        migrations.RunPython(give_codes, migrations.RunPython.noop),
    ]
