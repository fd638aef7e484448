"""What changed: in one entry, in one changeset, or between two moments."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.entries.reading import entry_revisions, latest_changeset, load_revisions
from lexicon.termbase.history.differences import Difference, differences
from lexicon.termbase.models import Changeset, Revision

# The ids of an entry's revisions before and after. None where the entry did not exist.
RevisionPair = tuple[int | None, int | None]


@dataclass(frozen=True)
class Change:
    before: Entry | None
    after: Entry | None
    changeset: Changeset | None = None

    @property
    def entry(self) -> Entry:
        entry = self.after or self.before
        assert entry
        return entry

    @property
    def action(self) -> str:
        return "added" if self.before is None else "removed" if self.after is None else "changed"

    @property
    def differences(self) -> list[Difference]:
        return differences(self.before, self.after)


@dataclass(frozen=True)
class Comparison:
    """It may be large, so it holds ids. `load_changes` reads any part of it."""

    added: list[RevisionPair] = field(default_factory=list)
    removed: list[RevisionPair] = field(default_factory=list)
    changed: list[RevisionPair] = field(default_factory=list)


def revisions_of(lexicon: Lexicon, concept: int) -> QuerySet[Revision]:
    """Newest first."""
    revisions = Revision.history.filter(lexicon=lexicon, concept=concept, changeset__number__isnull=False)
    return revisions.select_related("changeset__undoes").order_by("-changeset__number")


def timeline(lexicon: Lexicon, concept: int, *, offset: int = 0, limit: int | None = None) -> list[Change]:
    """Every change of an entry with its changeset, newest first."""
    revisions = list(revisions_of(lexicon, concept)[offset : None if limit is None else offset + limit + 1])
    entries = load_revisions(lexicon, [revision.pk for revision in revisions])
    versions = [entry if entry.terms else None for entry in entries.values()]
    steps = zip([*versions[1:], None], versions, revisions, strict=False)
    return [Change(before, after, revision.changeset) for before, after, revision in steps][:limit]


def changes_in(changeset: Changeset, *, offset: int = 0, limit: int | None = None) -> list[Change]:
    """What a changeset did to each entry, in the order of their ids."""
    written = Revision.history.filter(changeset=changeset).order_by("concept_id").values_list("concept_id", "pk")
    pairs: list[RevisionPair] = []
    for batch in batches(list(written[offset : None if limit is None else offset + limit])):
        older = Revision.history.filter(concept__in=dict(batch)).values_list("concept_id", "pk", "replaced_by_id")
        before = {concept: pk for concept, pk, replaced_by in older if replaced_by == changeset.pk}
        pairs += [(before.get(concept), pk) for concept, pk in batch]
    return load_changes(changeset.lexicon, pairs)


def compare(lexicon: Lexicon, start: int, end: int | None = None) -> Comparison:
    """How the lexicon after changeset `end`, or now, differs from that after `start`. Either may be the later."""
    end = latest_changeset(lexicon) if end is None else end
    low, high = sorted((start, end))
    between = lexicon.changesets.filter(number__gt=low, number__lte=high)
    earlier = dict(entry_revisions(lexicon, low).filter(replaced_by__in=between).values_list("concept_id", "pk"))
    later = dict(entry_revisions(lexicon, high).filter(changeset__in=between).values_list("concept_id", "pk"))
    before, after = (earlier, later) if start <= end else (later, earlier)
    comparison = Comparison(
        added=[(None, after[concept]) for concept in sorted(after.keys() - before.keys())],
        removed=[(before[concept], None) for concept in sorted(before.keys() - after.keys())],
    )
    for batch in batches((before[concept], after[concept]) for concept in sorted(before.keys() & after.keys())):
        # An entry that was changed and then changed back is no difference.
        changes = zip(batch, load_changes(lexicon, batch), strict=True)
        comparison.changed.extend(pair for pair, change in changes if change.before != change.after)
    return comparison


def load_changes(lexicon: Lexicon, pairs: Sequence[RevisionPair]) -> list[Change]:
    loaded = load_revisions(lexicon, [pk for pair in pairs for pk in pair if pk])
    entries: dict[int | None, Entry] = {pk: entry for pk, entry in loaded.items() if entry.terms}
    return [Change(entries.get(before), entries.get(after)) for before, after in pairs]


def merged_into(lexicon: Lexicon, pk: int) -> int | None:
    """Of a removed entry: by a merge, or by the approval of one."""
    [last] = timeline(lexicon, pk, limit=1)
    assert last.changeset
    link = last.before.link if last.before and last.changeset.kind == Changeset.Kind.APPROVE else None
    ids = link.value if link else last.changeset.details.get("together")
    return int(ids[0]) if ids and ids[0] != pk else None
