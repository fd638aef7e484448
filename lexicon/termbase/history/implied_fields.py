"""Subject fields that come in because an entry names them, and go again when that change is undone."""

from collections.abc import Collection

from lexicon.access.models import Lexicon
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.models import Changeset, Decision, SubjectField


def add_implied_fields(changeset: Changeset, names: Collection[str]) -> None:
    fields = [SubjectField(lexicon=changeset.lexicon, name=name, created_by=changeset) for name in names if name]
    SubjectField.objects.bulk_create(fields, ignore_conflicts=True)


def drop_undone_fields(lexicon: Lexicon) -> None:
    """A field that something else has come to use stays."""
    undone = lexicon.subject_fields.filter(created_by__undone_by__number__isnull=False, clusters=None)
    for field in undone.distinct():
        users = entry_revisions(lexicon), Decision.objects.filter(lexicon=lexicon)
        if not any(rows.filter(field=field.name).exists() for rows in users):
            field.delete()
