"""How an entry from a file stands to one in the lexicon: whether they are one concept, and where they disagree."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from extraction.languages import same_language
from extraction.languages.folding import compact_key
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Usage

_same_language = lru_cache(maxsize=4096)(same_language)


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

    def disagreements(self) -> list[str]:
        found = [f"“{term.text}” is a new term in {term.language}" for term in self._rivals()]
        for name in "definition", "note":
            if _differ(getattr(self.incoming, name), getattr(self.existing, name)):
                found.append(f"the {name} differs")
        for term in self.incoming.terms:
            if not (twin := self._twins.get(term.spelling)):
                continue
            newly_allowed = twin.usage == Usage.FORBIDDEN and not term.usage
            if _differ(term.usage, twin.usage) or (twin.allowed and not term.allowed) or newly_allowed:
                found.append(f"“{twin.text}” is {twin.usage or 'allowed'} here, {term.usage or 'allowed'} in the file")
            for name in "note", "part_of_speech":
                if _differ(getattr(term, name), getattr(twin, name)):
                    found.append(f"the {name.replace('_', ' ')} of “{twin.text}” differs")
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
        return [
            term
            for term in self.incoming.terms
            if term.spelling not in self._twins
            and term.allowed
            and any(other.allowed and _same_language(other.language, term.language) for other in self.existing.terms)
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
    for term in incoming.terms:
        if term.spelling in twins:
            continue
        key = identity_key(term.text, term.language)
        # To forbid a spelling is not to forbid the term.
        variants = (
            other
            for other in free.values()
            if _same_language(other.language, term.language)
            and (
                other.text == term.text
                or (other.allowed == term.allowed and identity_key(other.text, other.language) == key)
            )
        )
        if twin := next(variants, None):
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
