"""Working out what an import would do. Nothing is written here."""

from dataclasses import dataclass, replace

from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import read_glossaries
from lexicon.formats.glossaries.plausibility import damage, require_plausible
from lexicon.formats.glossaries.records import Glossary, GlossaryEntry, ReadingOptions, at_place
from lexicon.messages import clauses, counted, message
from lexicon.termbase.entries.entry import Entry, clean_entry
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.exchange.conversion import Stamps, from_file, language_named
from lexicon.termbase.exchange.corrections import Corrections
from lexicon.termbase.exchange.matching import plan_matches
from lexicon.termbase.exchange.plans import ImportPlan, Item, OnConflict, Status


@dataclass(frozen=True)
class ImportOptions(ReadingOptions):
    proposed: bool = False
    conflicts: str = OnConflict.SKIP.value


def plan_import(lexicon: Lexicon | None, file: Input, options: ImportOptions | None = None) -> ImportPlan:
    """Raises UserError if the file gives no entry at all. With no lexicon, the plan is that for an empty one."""
    options = options or ImportOptions()
    if options.conflicts not in OnConflict.values:
        raise UserError(message("For conflicts, choose one of %(names)s.", names=", ".join(OnConflict.values)))
    source, target = (name and language_named(name) for name in (options.source, options.target))
    stamps = Stamps(lexicon) if lexicon else None
    glossary = read_glossaries(
        file, replace(options, source=source, target=target), lambda text: bool(stamps and stamps.read(text))
    )
    as_of = latest_changeset(lexicon) if lexicon else 0
    # Chemistry and chemistry are one subject field.
    fields = {compact_key(field.name): field.name for field in lexicon.subject_fields.all()} if lexicon else {}
    # Each entry that is to change, as the items so far would leave it.
    changed: dict[int | None, Entry] = {}
    items = []
    if lexicon and glossary.returned:
        corrections = Corrections(lexicon, as_of, glossary, fields, changed)
        items = corrections.plan(options.conflicts, proposed=options.proposed, check=options.check_languages)
        # A few edits say nothing of how the file was read. One that was garbled has edits throughout.
        if options.check_languages and 2 * len(corrections.edited) > max(len(glossary.returned), 2):
            require_plausible(file, glossary, corrections.edited)
    items = [Item(place, None, Status.UNREADABLE, reason=cause) for place, cause in glossary.problems] + items
    items += _items(glossary, fields, options)
    if not any(item.incoming for item in items):
        causes = clauses(at_place(item.place, item.reason) for item in items[:5])
        file.refuse(message("no entry could be read from it (%(causes)s)", causes=causes))
    if lexicon and as_of:
        plan_matches(
            lexicon, as_of, [item for item in items if item.status == Status.NEW], source, options.conflicts, changed
        )
    return ImportPlan(
        name=file.name,
        format=glossary.format,
        encoding=glossary.encoding,
        layouts=glossary.layouts,
        sheets=glossary.sheets,
        sheet_fields=glossary.sheet_fields if len(glossary.layouts) > 1 or options.sheets else [],
        splits=glossary.splits,
        empty_terms=glossary.empty_terms,
        warnings=[
            counted("%(warning)s (%(count)s time)", "%(warning)s (%(count)s times)", count, warning=text)
            if count > 1
            else text
            for text, count in glossary.warnings.items()
        ],
        items=items,
        writes=[*changed.values(), *(item.result for item in items if item.result and item.result.id is None)],
        as_of=as_of,
    )


def _items(glossary: Glossary, fields: dict[str, str], options: ImportOptions) -> list[Item]:
    items = []
    firsts: dict[tuple[object, ...], Item] = {}
    for read in glossary.entries:
        if read.field:
            read.field = fields.setdefault(compact_key(read.field), read.field)
        items.append(item := _item(read, options))
        if not (entry := item.incoming):
            continue
        first = firsts.setdefault((read.stamp, entry.field, *(term.spelling for term in entry.terms)), item)
        if read.stamp and glossary.returned:
            # An export of two lexicons must not carry one client's entries into the other's lexicon.
            item.status, item.result = Status.SAME if read.is_unedited else Status.CONFLICTING, None
            item.reason = message("its id is another lexicon's: import the sheet there, or clear the id to add it here")
        elif first is not item and first.incoming == entry:
            item.status, item.reason, item.result = (
                Status.SAME,
                message("it repeats %(place)s", place=first.place),
                None,
            )
    return items


def _item(read: GlossaryEntry, options: ImportOptions) -> Item:
    for term in read.terms if options.check_languages and not read.is_unedited else ():
        if cause := damage(term):
            return Item(term.place or read.place, None, Status.UNREADABLE, reason=cause)
    try:
        entry = clean_entry(from_file(read, options.proposed))
    except UserError as error:
        return Item(read.place, None, Status.UNREADABLE, reason=error.text)
    return Item(read.place, entry, result=entry, is_exported=read.is_exported)
