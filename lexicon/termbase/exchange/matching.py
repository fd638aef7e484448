"""How an entry from a file stands to one in the lexicon: whether they are one concept, and where they disagree."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from django.db.models import QuerySet

from extraction.languages import base_language, same_language
from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.messages import Text, clauses, message
from lexicon.termbase.entries.entry import MOST_TERMS, Entry, EntryTerm
from lexicon.termbase.entries.reading import get_entries, load_revisions
from lexicon.termbase.exchange.plans import Item, OnConflict, Status, other_usage
from lexicon.termbase.keys import identity_key
from lexicon.termbase.labels import ATTRIBUTES
from lexicon.termbase.models import Changeset, Term, Usage

# Where more entries than this share a term, a row is compared with only a few of them, or the work would be quadratic.
_MOST_NAMESAKES = 20
_MOST_ALIKE = 2

# A term is compared several times. Each import empties this when it is done.
_identity_key = cache(identity_key)
_same_language = lru_cache(maxsize=4096)(same_language)


def plan_matches(
    lexicon: Lexicon, as_of: int, items: list[Item], source: str, conflicts: str, changed: dict[int | None, Entry]
) -> None:
    """Settle each item against the lexicon. `changed` holds the entries that are to change, and gains more."""
    try:
        related = _related(lexicon, Term.history.as_of(lexicon, as_of), items, source, changed)
        taken = _confirmed(related)
        related = [(item, comparisons) for item, comparisons in related if item.status != Status.SAME]
        _mark_outdated(lexicon, as_of, [item for item, _ in related if item.is_exported], source)
        _settle(related, conflicts, taken, changed)
    finally:
        _identity_key.cache_clear()


def _confirmed(related: list[tuple[Item, list["Comparison"]]]) -> dict[int | None, Entry]:
    """Mark the items that say nothing new, and return their entries."""
    confirmed = {}
    for item, comparisons in related:
        if same := next((comparison for comparison in comparisons if comparison.is_same()), None):
            item.status, item.existing, item.result = Status.SAME, same.existing, None
            confirmed[same.existing.id] = same.existing
    return confirmed


def _mark_outdated(lexicon: Lexicon, as_of: int, items: list[Item], source: str) -> None:
    """An old export must not quietly bring back what was removed since. Having no ids, it is known by its content."""
    former = Term.history.filter(lexicon=lexicon, replaced_by__number__lte=as_of)
    # An import that was undone may be tried again.
    former = former.exclude(changeset__kind=Changeset.Kind.IMPORT, replaced_by__kind=Changeset.Kind.UNDO)
    related = _related(lexicon, former, items, source, {})
    ids = {comparison.existing.id or 0 for _, comparisons in related for comparison in comparisons}
    current = get_entries(lexicon, ids, as_of=as_of, removed=True)
    for item, comparisons in related:
        for comparison in reversed(comparisons):
            now = current[comparison.existing.id or 0]
            if now.terms and comparison.is_same():
                reason = message("this is an earlier version of entry %(id)s", id=str(now.id))
            elif not (now.terms or comparison.disagreements()):
                reason = message("the entry was removed in change %(number)s", number=str(now.version))
            else:
                continue
            item.status, item.existing, item.reason = Status.CONFLICTING, now, reason
            break


def _settle(
    related: list[tuple[Item, list["Comparison"]]],
    conflicts: str,
    taken: dict[int | None, Entry],
    changed: dict[int | None, Entry],
) -> None:
    """`taken` holds the entries that the file confirms or has added to, which its later ones may not overwrite."""
    for item, comparisons in related:
        outdated = [item.reason] if item.status == Status.CONFLICTING else []
        judged = [(comparison, comparison.disagreements()) for comparison in comparisons]
        judged = [
            (comparison, faults) for comparison, faults in judged if faults or comparison.existing.id not in taken
        ]
        if not judged:
            if outdated and conflicts in (OnConflict.SKIP, OnConflict.MERGE):
                item.result = None
            continue
        best, faults = min(judged, key=lambda one: len(one[1]))
        faults = faults or outdated
        item.existing, item.reason = best.existing, clauses(faults[:5]) if faults else ""
        item.status = Status.CONFLICTING if faults else Status.CHANGED
        if not faults or conflicts == OnConflict.MERGE:
            onto = taken.get(best.existing.id, best.existing)
            if len(onto.terms) + len(best.incoming.terms) > MOST_TERMS and faults:
                item.result, item.reason = (
                    None,
                    message("the entry would have more than %(limit)s terms", limit=MOST_TERMS),
                )
            else:
                item.result = Comparison(best.incoming, onto).merged()
        elif conflicts == OnConflict.SKIP:
            item.result = None
        elif conflicts == OnConflict.REPLACE and best.existing.id not in taken:
            item.result = best.merged(file_wins=True)
        if item.result and item.result.id:
            taken[item.result.id] = item.result
        if item.result == best.existing:
            item.result = None
        if item.result and item.result.id:
            changed[item.result.id] = item.result


def _related(
    lexicon: Lexicon, among: QuerySet[Term], items: list[Item], source: str, changed: dict[int | None, Entry]
) -> list[tuple[Item, list["Comparison"]]]:
    """Each item with the entries of these terms that may be the same concept. Only those are read."""
    keys = [
        [(base_language(term.language), _identity_key(term.text, term.language)) for term in item.incoming.terms]
        for item in items
        if item.incoming
    ]
    holders = defaultdict(list)
    for batch in batches({key for of_item in keys for _, key in of_item}):
        rows = among.filter(key__in=batch).values_list("language", "key", "revision_id")
        for language, text_key, revision in rows:
            holders[base_language(language), text_key].append(revision)
    crowded = {key for key, found in holders.items() if len(found) > _MOST_NAMESAKES}
    entries = load_revisions(lexicon, {revision for found in holders.values() for revision in found})
    entries = {revision: changed.get(entry.id, entry) for revision, entry in entries.items()}
    alike = defaultdict(list)
    for key in crowded:
        for revision in sorted(holders.pop(key)):
            for trait in _traits(entries[revision]):
                alike[key, trait].append(revision)

    def likeliest(item: Item, of_item: list[tuple[str, str]]) -> list[int]:
        found = {revision for key in of_item for revision in holders.get(key, ())}
        for key in crowded.intersection(of_item):
            assert item.incoming
            *traits, anything = _traits(item.incoming)
            traits.append(("field", "") if item.incoming.field else anything)
            found.update(revision for trait in traits for revision in alike.get((key, trait), [])[:_MOST_ALIKE])
        return sorted(found)

    revisions = list(map(likeliest, items, keys))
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


def _traits(entry: Entry) -> list[tuple[object, ...]]:
    """What singles out some of the entries that share a term, from the most telling to the least."""
    field, terms = compact_key(entry.field), frozenset(term.text for term in entry.terms)
    return [(field, entry.definition, terms), (field, terms), ("definition", entry.definition), ("field", field), ()]


class Comparison:
    def __init__(self, incoming: Entry, existing: Entry) -> None:
        self.incoming, self.existing = incoming, existing
        self._twins = _twins(incoming, existing)

    def is_related(self) -> bool:
        """They share their source term, or terms in two languages. A shared translation alone is common."""
        fields = {compact_key(self.incoming.field), compact_key(self.existing.field)} - {""}
        ours, theirs = self.incoming.languages, self.existing.languages
        shared = [code for code in ours if any(_same_language(code, other) for other in theirs)]
        agreeing = {language for language, _ in self._twins}
        if len(fields) > 1 or not agreeing:
            return False
        comparable = len(shared) > 1 or len(shared) in (len(ours), len(theirs))
        return len(agreeing) > 1 or (comparable and shared[0] in agreeing)

    def is_same(self) -> bool:
        return self.merged() == self.existing and not self.disagreements()

    def disagreements(self) -> list[Text]:
        found: list[Text] = [
            message("“%(text)s” is a new term in %(language)s", text=term.text, language=term.language)
            for term in self._rivals()
        ]
        for name in "definition", "note":
            if _differ(getattr(self.incoming, name), getattr(self.existing, name)):
                found.append(message("the %(attribute)s differs", attribute=ATTRIBUTES[name]))
        for term in self.incoming.terms:
            if not (twin := self._twins.get(term.spelling)):
                continue
            newly_allowed = twin.usage == Usage.FORBIDDEN and not term.usage
            if _differ(term.usage, twin.usage) or (twin.allowed and not term.allowed) or newly_allowed:
                found.append(other_usage(twin, term))
            for name in "note", "part_of_speech":
                if _differ(getattr(term, name), getattr(twin, name)):
                    found.append(
                        message("the %(attribute)s of “%(term)s” differs", attribute=ATTRIBUTES[name], term=twin.text)
                    )
        return found

    def merged(self, file_wins: bool = False) -> Entry:
        """The lexicon's entry with all that the file adds. Where the file says nothing, the entry stays as it is."""
        incoming, existing = self.incoming, self.existing
        updates = {twin.spelling: term for term in incoming.terms if (twin := self._twins.get(term.spelling))}
        displaced = {term.language for term in self._rivals()} if file_wins else set()
        terms = [
            self._merged_term(term, updates[term.spelling], file_wins) if term.spelling in updates else term
            for term in existing.terms
            if term.spelling in updates
            or not (term.allowed and any(_same_language(term.language, code) for code in displaced))
        ]
        terms += [term for term in incoming.terms if term.spelling not in self._twins]
        return replace(
            existing,
            terms=tuple(terms),
            field=existing.field or incoming.field,
            definition=_chosen(existing.definition, incoming.definition, file_wins),
            note=_chosen(existing.note, incoming.note, file_wins),
            extras=_merged_extras(existing.extras, incoming.extras, file_wins),
        )

    def _rivals(self) -> list[EntryTerm]:
        """The file's allowed terms that the entry lacks, in languages where it has allowed terms of its own."""
        filled = {term.language for term in self.existing.terms if term.allowed}
        return [
            term
            for term in self.incoming.terms
            if term.spelling not in self._twins
            and term.allowed
            and any(_same_language(code, term.language) for code in filled)
        ]

    def _merged_term(self, old: EntryTerm, new: EntryTerm, file_wins: bool) -> EntryTerm:
        known = {context.text for context in old.contexts}
        # An OmegaT comment may be the entry's note or definition coming back.
        is_echo = bool(new.note) and _words(new.note) in (_words(self.existing.note), _words(self.existing.definition))
        return replace(
            old,
            usage=_chosen(old.usage, new.usage, file_wins) if file_wins or new.allowed else old.usage,
            note=_chosen(old.note, "" if is_echo else new.note, file_wins),
            part_of_speech=_chosen(old.part_of_speech, new.part_of_speech, file_wins),
            contexts=old.contexts + tuple(context for context in new.contexts if context.text not in known),
            extras=_merged_extras(old.extras, new.extras, file_wins),
        )


def _twins(incoming: Entry, existing: Entry) -> dict[tuple[str, str], EntryTerm]:
    """For each of the file's terms, the entry's term that is spelt the same or, failing that, is a variant of it."""
    free = {term.spelling: term for term in existing.terms}
    twins = {term.spelling: free.pop(term.spelling) for term in incoming.terms if term.spelling in free}
    if len(twins) == len(incoming.terms):
        return twins
    alike = defaultdict(list)
    for other in free.values():
        # To forbid a spelling is not to forbid the term.
        for key in other.text, (other.allowed, _identity_key(other.text, other.language)):
            alike[key].append(other)
    for term in incoming.terms:
        if term.spelling in twins:
            continue
        variants = alike[term.text] + alike[term.allowed, _identity_key(term.text, term.language)]
        if twin := next(
            (v for v in variants if v.spelling in free and _same_language(v.language, term.language)), None
        ):
            twins[term.spelling] = free.pop(twin.spelling)
    return twins


def _words(text: str) -> list[str]:
    return text.split()


def _differ(first: str, second: str) -> bool:
    return bool(first and second) and _words(first) != _words(second)


def _chosen(old: str, new: str, file_wins: bool) -> str:
    return new if not old or (file_wins and _differ(old, new)) else old


def _merged_extras(old: dict[str, Any], new: dict[str, Any], file_wins: bool) -> dict[str, Any]:
    # Every MultiTerm entry has a number, our own exports' too, and a number alone is not worth a change.
    new = {family: kept for family, kept in new.items() if family == "table" or set(kept) != {"id"}}
    merged = old | new if file_wins else new | old
    if "table" in old and "table" in new:
        merged["table"] = old["table"] | new["table"] if file_wins else new["table"] | old["table"]
    return merged
