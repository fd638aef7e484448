"""What an import would do, entry by entry. Nothing is written here."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

from django.db import models

from extraction.languages import base_language
from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import FORMATS, read_glossary
from lexicon.formats.glossaries.records import Glossary, Layout, ReadingOptions
from lexicon.termbase.entries.entry import Entry, clean_entry
from lexicon.termbase.entries.reading import get_entries, latest_changeset, load_revisions
from lexicon.termbase.exchange.conversion import Stamp, Stamps, from_file, language_named
from lexicon.termbase.exchange.corrections import as_exported, corrected
from lexicon.termbase.exchange.matching import Comparison
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Term

# A term that more entries share than this, such as a placeholder, says nothing about which of them is meant.
_MOST_NAMESAKES = 50


class Status(models.TextChoices):
    NEW = "new"
    CHANGED = "changed"
    SAME = "same"
    CONFLICTING = "conflicting"
    UNREADABLE = "unreadable"


class OnConflict(models.TextChoices):
    SKIP = "skip", "Leave them out"
    MERGE = "merge", "Add their terms to the lexicon's entries"
    SEPARATE = "separate", "Add them as entries of their own"
    REPLACE = "replace", "Let the file win"


@dataclass(frozen=True)
class ImportOptions(ReadingOptions):
    proposed: bool = False
    conflicts: str = OnConflict.SKIP.value


@dataclass(slots=True)
class Item:
    place: str
    incoming: Entry | None
    status: str = Status.NEW
    existing: Entry | None = None
    reason: str = ""
    # What is to be written, if anything.
    result: Entry | None = None


@dataclass
class ImportPlan:
    name: str
    format: str
    encoding: str
    layout: Layout | None
    empty_terms: int
    warnings: list[str]
    items: list[Item]
    # The last changeset of the lexicon that the file was compared with.
    as_of: int

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(item.status for item in self.items)
        return {status: found[status] for status in Status.values}

    @property
    def languages(self) -> dict[str, int]:
        """How many terms the file has in each."""
        return dict(Counter(term.language for item in self.items if item.incoming for term in item.incoming.terms))

    @property
    def writes(self) -> list[Entry]:
        # Several items may add to one entry, and then the last has it all.
        results = (item.result for item in self.items if item.result)
        return list({entry.id or -number: entry for number, entry in enumerate(results, 1)}.values())

    @property
    def read_as(self) -> str:
        return FORMATS[self.format].label + (f", encoding {self.encoding}" if self.encoding else "")

    def summary(self) -> dict[str, Any]:
        about = {"format": self.format, "encoding": self.encoding, "empty_terms": self.empty_terms}
        return about | self.counts


def plan_import(lexicon: Lexicon | None, file: Input, options: ImportOptions | None = None) -> ImportPlan:
    """Raises UserError if the file gives no entry at all. With no lexicon, the plan is that for an empty one."""
    options = options or ImportOptions()
    if options.conflicts not in OnConflict.values:
        raise UserError(f"For conflicts, choose one of {', '.join(OnConflict.values)}.")
    source, target = (name and language_named(name) for name in (options.source, options.target))
    glossary = read_glossary(file, replace(options, source=source, target=target))
    as_of = latest_changeset(lexicon) if lexicon else 0
    items, stamped = _items(glossary, lexicon, options.proposed)
    if not any(item.incoming for item in items):
        file.refuse(f"no entry could be read from it ({items[0].place}: {items[0].reason})")
    if lexicon and as_of:
        if stamped and glossary.layout:
            _plan_corrections(lexicon, as_of, stamped, glossary.layout, options)
        _plan_matches(lexicon, as_of, [item for item in items if item.status == Status.NEW], source, options.conflicts)
    warnings = [f"{text} ({count:,} times)" if count > 1 else text for text, count in glossary.warnings.items()]
    return ImportPlan(
        file.name, glossary.format, glossary.encoding, glossary.layout, glossary.empty_terms, warnings, items, as_of
    )


def _items(glossary: Glossary, lexicon: Lexicon | None, proposed: bool) -> tuple[list[Item], list[tuple[Item, Stamp]]]:
    stamps = Stamps(lexicon) if lexicon else None
    fields = {compact_key(field.name): field.name for field in lexicon.subject_fields.all()} if lexicon else {}
    items = [Item(place, None, Status.UNREADABLE, reason=cause) for place, cause in glossary.problems]
    stamped = []
    firsts: dict[tuple[object, ...], Item] = {}
    for read in glossary.entries:
        stamp = stamps.read(read.stamp) if stamps and read.stamp else None
        if read.field and not stamp:
            # Chemistry and chemistry are one subject field.
            read.field = fields.setdefault(compact_key(read.field), read.field)
        try:
            entry = clean_entry(from_file(read, proposed and not stamp))
        except UserError as error:
            items.append(Item(read.place, None, Status.UNREADABLE, reason=str(error)))
            continue
        item = Item(read.place, entry, result=entry)
        first = firsts.setdefault((read.stamp, entry.field, *(term.spelling for term in entry.terms)), item)
        if first is not item and first.incoming == entry:
            item.status, item.reason, item.result = Status.SAME, f"it repeats {first.place}", None
        elif stamp:
            stamped.append((item, stamp))
        items.append(item)
    return items, stamped


def _plan_corrections(
    lexicon: Lexicon, as_of: int, stamped: list[tuple[Item, Stamp]], layout: Layout, options: ImportOptions
) -> None:
    current = get_entries(lexicon, [stamp.id for _, stamp in stamped], as_of=as_of, removed=True)
    originals = {Stamp(pk, entry.version or 0): entry for pk, entry in current.items() if entry.terms}
    outdated = defaultdict(list)
    for _, stamp in stamped:
        if stamp not in originals:
            outdated[stamp.version].append(stamp.id)
    for version, ids in outdated.items():
        originals |= {Stamp(pk, version): entry for pk, entry in get_entries(lexicon, ids, as_of=version).items()}
    stamped = [(item, stamp) for item, stamp in stamped if stamp in originals and stamp.id in current]
    sheets = as_exported(lexicon, [originals[stamp] for _, stamp in stamped], layout)
    for (item, stamp), sent in zip(stamped, sheets, strict=True):
        assert item.incoming
        now = item.existing = current[stamp.id]
        result = corrected(now if now.terms else replace(originals[stamp], version=now.version), sent, item.incoming)
        if options.proposed:
            known = {term.spelling for term in now.terms}
            terms = (term if term.spelling in known else replace(term, state="proposed") for term in result.terms)
            result = replace(result, terms=tuple(terms))
        if result == now:
            item.status, item.result = Status.SAME, None
        elif now.version == stamp.version:
            item.status, item.result = Status.CHANGED, result
        else:
            item.status = Status.CONFLICTING
            item.reason = (
                f"the entry was {'changed' if now.terms else 'removed'} after the export, in change {now.version}"
            )
            merged = Comparison(result, now).merged()
            item.result = {OnConflict.REPLACE.value: result, OnConflict.MERGE.value: merged}.get(options.conflicts)


def _plan_matches(lexicon: Lexicon, as_of: int, items: list[Item], source: str, conflicts: str) -> None:
    related = _related(lexicon, as_of, items, source)
    # An entry that the file confirms, or has added to, is not for a later one of the file's entries to overwrite.
    taken: dict[int | None, Entry] = {}
    for item, comparisons in related:
        if same := next((c for c in comparisons if c.merged() == c.existing and not c.disagreements()), None):
            item.status, item.existing, item.result = Status.SAME, same.existing, None
            taken[same.existing.id] = same.existing
    for item, comparisons in related:
        if item.status == Status.SAME:
            continue
        judged = [(comparison, comparison.disagreements()) for comparison in comparisons]
        judged = [
            (comparison, faults) for comparison, faults in judged if faults or comparison.existing.id not in taken
        ]
        if not judged:
            continue
        best, faults = min(judged, key=lambda one: len(one[1]))
        item.existing, item.reason = best.existing, "; ".join(faults[:5])
        item.status = Status.CONFLICTING if faults else Status.CHANGED
        if not faults or conflicts == OnConflict.MERGE:
            item.result = Comparison(best.incoming, taken.get(best.existing.id, best.existing)).merged()
        elif conflicts == OnConflict.SKIP:
            item.result = None
        elif conflicts == OnConflict.REPLACE and best.existing.id not in taken:
            item.result = best.merged(file_wins=True)
        if item.result and item.result.id:
            taken[item.result.id] = item.result
        if item.result == best.existing:
            item.result = None


def _related(lexicon: Lexicon, as_of: int, items: list[Item], source: str) -> list[tuple[Item, list[Comparison]]]:
    """Each item with the lexicon's entries that may be the same concept. Only those are read."""
    keys = [
        [(base_language(term.language), identity_key(term.text, term.language)) for term in item.incoming.terms]
        for item in items
        if item.incoming
    ]
    holders = defaultdict(list)
    for batch in batches({key for of_item in keys for _, key in of_item}):
        rows = Term.history.as_of(lexicon, as_of).filter(key__in=batch).values_list("language", "key", "revision_id")
        for language, key, revision in rows:
            holders[base_language(language), key].append(revision)
    revisions = [_likeliest([holders[key] for key in of_item if key in holders]) for of_item in keys]
    entries = load_revisions(lexicon, {revision for of_item in revisions for revision in of_item})
    related = []
    for item, of_item in zip(items, revisions, strict=True):
        assert item.incoming
        incoming = item.incoming
        if source and of_item:
            terms = sorted(incoming.terms, key=lambda term: base_language(term.language) != base_language(source))
            incoming = replace(incoming, terms=tuple(terms))
        comparisons = (Comparison(incoming, entries[revision]) for revision in of_item)
        related.append((item, [comparison for comparison in comparisons if comparison.is_related()]))
    return related


def _likeliest(holders: list[list[int]]) -> list[int]:
    telling = [revisions for revisions in holders if len(revisions) <= _MOST_NAMESAKES]
    return sorted({revision for revisions in telling or sorted(holders, key=len)[:1] for revision in revisions})
