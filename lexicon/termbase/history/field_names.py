"""The names that subject fields had in the past, under which releases keep working."""

from collections.abc import Mapping
from dataclasses import replace

from lexicon.access.models import Lexicon
from lexicon.database import few_distinct
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.models import Changeset, Revision


def field_as_of(lexicon: Lexicon, name: str, number: int | None) -> str:
    """What the field was called just after that changeset. `name` is its name then, or one that it was given later."""
    if not name or number is None:
        return name
    earlier = name
    for old, new in reversed(_renamings(lexicon, number)):
        if new == earlier:
            earlier = old
    # Where a name has passed from one field to another, the past is read under the names that it had.
    return name if earlier == name or entry_revisions(lexicon, number).filter(field=name).exists() else earlier


def renamed_since(lexicon: Lexicon, number: int) -> dict[str, str]:
    """Today's names of the fields that were renamed after that changeset, by the names that they had then."""
    names: dict[str, str] = {}
    for old, new in _renamings(lexicon, number):
        if old not in names.values():
            names.setdefault(old, old)
        names = {then: new if now == old else now for then, now in names.items()}
    return names


def with_field_names(entry: Entry, names: Mapping[str, str]) -> Entry:
    """With the new names for its field, and for those that amendments propose."""
    if not names:
        return entry
    amendments = (replace(a, value=names.get(a.value, a.value)) if a.what == "field" else a for a in entry.amendments)
    return replace(entry, field=names.get(entry.field, entry.field), amendments=tuple(amendments))


def field_names(lexicon: Lexicon) -> list[str]:
    """Today's names, then those of renamed and deleted fields that some release has entries in."""
    names = list(lexicon.subject_fields.values_list("name", flat=True))
    former = [name for name in few_distinct(Revision.history.filter(lexicon=lexicon), "field") if name not in names]
    for number in set(lexicon.releases.values_list("number", flat=True)) if former else ():
        if missing := [name for name in former if name not in names]:
            names += [name for name in missing if entry_revisions(lexicon, number).filter(field=name).exists()]
    return names


def _renamings(lexicon: Lexicon, after: int) -> list[list[str]]:
    """The old name and the new one of each, oldest first."""
    later = lexicon.changesets.filter(kind__in=[Changeset.Kind.RENAME_FIELD, Changeset.Kind.UNDO], number__gt=after)
    return list(filter(None, later.order_by("number").values_list("details__renamed", flat=True)))
