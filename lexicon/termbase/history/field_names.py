"""The names that subject fields had in the past, under which releases keep working."""

from lexicon.access.models import Lexicon
from lexicon.database import few_distinct
from lexicon.termbase.entries.reading import entry_revisions
from lexicon.termbase.models import Changeset, Revision


def field_as_of(lexicon: Lexicon, name: str, number: int | None) -> str:
    """What the field was called just after that changeset. `name` is its name then, or one that it was given later."""
    if not name or number is None:
        return name
    later = lexicon.changesets.filter(kind__in=[Changeset.Kind.RENAME_FIELD, Changeset.Kind.UNDO], number__gt=number)
    earlier = name
    for renamed in later.order_by("-number").values_list("details__renamed", flat=True):
        if renamed and renamed[1] == earlier:
            earlier = renamed[0]
    # Where a name has passed from one field to another, the past is read under the names that it had.
    return name if earlier == name or entry_revisions(lexicon, number).filter(field=name).exists() else earlier


def field_names(lexicon: Lexicon) -> list[str]:
    """Today's names, then those of renamed and deleted fields that some release has entries in."""
    names = list(lexicon.subject_fields.values_list("name", flat=True))
    former = [name for name in few_distinct(Revision.history.filter(lexicon=lexicon), "field") if name not in names]
    for number in set(lexicon.releases.values_list("number", flat=True)) if former else ():
        if missing := [name for name in former if name not in names]:
            names += [name for name in missing if entry_revisions(lexicon, number).filter(field=name).exists()]
    return names
