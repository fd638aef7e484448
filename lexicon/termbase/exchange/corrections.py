"""Planning the import of an exported sheet that a client has sent back.

The rows are compared with what they said when they left, which the entry's history gives. Whatever the sheet never
showed is thereby left alone: other languages, proposed terms, unpublished contexts, and fields that it cannot hold.
"""

from collections import defaultdict
from dataclasses import replace

from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.glossaries.plausibility import damage
from lexicon.formats.glossaries.records import Glossary, GlossaryEntry, Problem, at_place
from lexicon.formats.glossaries.sheets.returned import Edits, ReturnedRows
from lexicon.messages import clauses, message
from lexicon.termbase.entries.entry import Entry, clean_entry
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.exchange.conversion import Stamp, Stamps, from_file, to_file
from lexicon.termbase.exchange.merging import Merge
from lexicon.termbase.exchange.plans import Item, OnConflict, Status
from lexicon.termbase.models import Changeset, State, Term

_Kind = Changeset.Kind


class Corrections:
    def __init__(
        self, lexicon: Lexicon, as_of: int, glossary: Glossary, fields: dict[str, str], changed: dict[int | None, Entry]
    ) -> None:
        """Rows that turn out to be new entries, or unreadable, are added to the glossary, and results to `changed`."""
        self._lexicon, self._as_of, self._glossary = lexicon, as_of, glossary
        self._fields, self._changed = fields, changed
        purges = lexicon.changesets.published().filter(kind=_Kind.PURGE).order_by("-number")
        self._last_purge = purges.values_list("number", flat=True).first() or 0
        self.edited: list[GlossaryEntry] = []

    def plan(self, conflicts: str, *, proposed: bool, check: bool) -> list[Item]:
        stamps = Stamps(self._lexicon)
        stamped = [(rows, stamp) for rows in self._glossary.returned if (stamp := stamps.read(rows.stamp))]
        current = get_entries(self._lexicon, {stamp.id for _, stamp in stamped}, as_of=self._as_of, removed=True)
        # A restored backup may lack the entry's version, and then its rows are those of any glossary.
        known = {stamp for _, stamp in stamped if stamp.id in current and stamp.version <= self._as_of}
        originals = self._originals(
            {stamp for rows, stamp in stamped if stamp in known and not rows.is_unedited}, current
        )
        public = dict(zip(originals, without_unpublished(self._lexicon, originals.values()), strict=True))
        items = []
        for rows, stamp in stamped:
            if rows.is_unedited and stamp in known:
                items.append(Item(rows.place, from_file(rows.terms), Status.SAME, current[stamp.id]))
                continue
            original = originals.get(stamp, Entry())
            edits = rows.edits(_as_exported(original, public.get(stamp, original), rows))
            if self._is_readable(edits, check) and edits.returned.terms:
                if original.terms:
                    items.append(self._item(rows, edits, original, current[stamp.id], conflicts, proposed))
                else:
                    self._glossary.entries.append(edits.returned)
        return items

    def _originals(self, stamps: set[Stamp], current: dict[int, Entry]) -> dict[Stamp, Entry]:
        found = {stamp: current[stamp.id] for stamp in stamps if current[stamp.id].version == stamp.version}
        outdated = defaultdict(list)
        for stamp in stamps - found.keys():
            outdated[stamp.version].append(stamp.id)
        for version, ids in outdated.items():
            entries = get_entries(self._lexicon, ids, as_of=version).items()
            found |= {Stamp(pk, version): entry for pk, entry in entries if entry.version == version}
        return found

    def _is_readable(self, edits: Edits, check: bool) -> bool:
        """One bad row leaves the whole entry alone, or its terms would seem to have been deleted."""
        glossary, problems = self._glossary, list(edits.problems)
        sent = {term.text for term in edits.sent.terms}
        typed = [term for term in edits.returned.terms if term.text not in sent]
        problems += [Problem(term.place, cause) for term in typed if check and (cause := damage(term))]
        glossary.entries += edits.others
        glossary.splits += edits.splits
        glossary.warnings.update(edits.warnings)
        glossary.problems += [
            Problem(place, message("%(cause)s; its entry stays as it is", cause=cause)) for place, cause in problems
        ]
        for other in edits.others if sent else ():
            glossary.warnings[
                message(
                    "%(place)s has the id of %(title)s but other terms, so it is a new entry",
                    place=other.place,
                    title=edits.sent.title,
                )
            ] += 1
        if typed or edits.others:
            self.edited += edits.others or [edits.returned]
        return not problems

    def _item(
        self, rows: ReturnedRows, edits: Edits, original: Entry, now: Entry, conflicts: str, proposed: bool
    ) -> Item:
        if name := edits.returned.field:
            is_edited = name != edits.sent.field
            edits.returned.field = self._fields.get(compact_key(name), name) if is_edited else name
        item = Item(rows.place, from_file(edits.returned), Status.SAME, now)
        was_purged = self._last_purge > (original.version or 0)
        try:
            alone = Merge(original, edits, original, client_wins=True, was_purged=was_purged)
            self._glossary.warnings.update(at_place(rows.place, warning) for warning in alone.warnings)
            if alone.result == original:
                return item
            now = item.existing = self._changed.get(now.id) or self._heir(original, now)
            wins = conflicts == OnConflict.REPLACE
            onto = now if now.terms else replace(original, id=now.id, version=now.version)
            merge = Merge(original, edits, onto, client_wins=wins, was_purged=was_purged)
            result = clean_entry(_with_new_terms_proposed(merge.result, now) if proposed else merge.result)
        except UserError as error:
            return Item(rows.place, None, Status.UNREADABLE, reason=error.text)
        if not now.terms:
            item.status, item.reason = (
                Status.CONFLICTING,
                message("the entry was removed after the export, in change %(version)s", version=now.version),
            )
            item.result = result if wins else None
        elif merge.clashes:
            item.status, item.reason = Status.CONFLICTING, clauses(merge.clashes[:5])
            item.result = result if (wins or conflicts == OnConflict.MERGE) and result != now else None
        elif result != now:
            item.status, item.result = Status.CHANGED, result
            if now.version != original.version:
                item.reason = message(
                    "what change %(version)s did to the entry after the export stays", version=now.version
                )
        if item.result:
            self._changed[now.id] = item.result
        return item

    def _heir(self, original: Entry, now: Entry) -> Entry:
        """The entry that took this one in, if it was merged away. A merge may have waited for an approval."""
        while not now.terms and original.terms:
            merges = self._lexicon.changesets.filter(number=now.version, kind__in=[_Kind.MERGE, _Kind.APPROVE])
            holders = Term.history.filter(changeset__in=merges, lexicon=self._lexicon, text=original.terms[0].text)
            then = get_entries(self._lexicon, set(holders.values_list("concept_id", flat=True)), as_of=now.version)
            wanted = {term.spelling for term in original.as_approved().terms}
            heirs = [pk for pk, entry in then.items() if wanted <= {term.spelling for term in entry.terms}]
            if not heirs:
                break
            now = get_entries(self._lexicon, [min(heirs)], as_of=self._as_of, removed=True)[min(heirs)]
        return self._changed.get(now.id, now)


def _as_exported(original: Entry, public: Entry, rows: ReturnedRows) -> list[GlossaryEntry]:
    """An export may or may not have shown proposed terms, and its corpora may have been marked otherwise since."""
    bare = replace(original, terms=tuple(replace(term, contexts=()) for term in original.terms))
    versions = [[entry.as_approved(), entry] for entry in (public, original, bare)]
    shows_states = any(column.kind == "state" for column in rows.columns)
    return [to_file(entry) for pair in versions for entry in pair[:: -1 if shows_states else 1]]


def _with_new_terms_proposed(entry: Entry, before: Entry) -> Entry:
    known = {term.spelling for term in before.terms}
    terms = (term if term.spelling in known else replace(term, state=State.PROPOSED.value) for term in entry.terms)
    return replace(entry, terms=tuple(terms))
