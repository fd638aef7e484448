"""The three-way merge of an entry: as it was exported, as a client's sheet has it, and as it is now."""

from dataclasses import replace
from typing import Any, TypeVar

from lexicon.errors import UserError
from lexicon.formats.glossaries.sheets.returned import Edits
from lexicon.messages import Text, message
from lexicon.termbase.entries.contexts import Context, with_origins
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.exchange.conversion import from_file
from lexicon.termbase.exchange.plans import other_usage
from lexicon.termbase.labels import ATTRIBUTES
from lexicon.termbase.models import State

_Owner = TypeVar("_Owner", Entry, EntryTerm)

_OF_ENTRY = ("field", "definition", "note")
_OF_TERM = ("usage", "note", "part_of_speech", "state")
_PURGED = "[purged]"


class Merge:
    """`result` is `now` with the client's edits. Where both changed one thing, that is a clash, which one side wins."""

    def __init__(self, original: Entry, edits: Edits, now: Entry, *, client_wins: bool, was_purged: bool) -> None:
        self._client_wins, self._is_exact = client_wins, edits.is_exact
        # A purge erases from the history too, so the sheet may hold text that we no longer know we sent.
        self._may_quote_purged = was_purged and not edits.is_exact
        self.clashes: list[Text] = []
        self.warnings: list[Text] = []
        sent, kept, returned = map(from_file, (edits.sent, edits.kept, edits.returned))
        self._original, self._sent, self._terms = ({t.spelling: t for t in e.terms} for e in (original, sent, now))
        before, after = ({term.spelling: term for term in entry.terms} for entry in (kept, returned))
        self._lost_a_row = bool(self._sent.keys() - before.keys() - after.keys())
        typed_over = [term for term in kept.terms if term.spelling not in after]
        respelt = set()
        for new in returned.terms:
            old = before.get(new.spelling)
            # A new spelling in the place of an old one is a correction, and keeps what was known of the term.
            if new.spelling not in self._sent and (
                old := next((t for t in typed_over if t.language == new.language), None)
            ):
                typed_over.remove(old)
                respelt.add(old.spelling)
            self._merge_term(old, new)
        for spelling in self._sent:
            if spelling not in after and spelling not in respelt:
                self._remove(spelling)
        now = self._edited(now, original, self._edits(sent, kept, returned, _OF_ENTRY))
        self.result = replace(now, terms=tuple(self._terms.values()))

    def _clash(self, what: Text) -> bool:
        """Whether the client's edit is to be made all the same."""
        self.clashes.append(what)
        return self._client_wins

    def _remove(self, spelling: tuple[str, str]) -> None:
        term, original = self._terms.get(spelling), self._original.get(spelling)
        if not term or not original:
            return
        if original.state == State.PROPOSED and self._is_exact is False:
            self.warnings.append(message("“%(text)s” stays, since the sheet may never have shown it", text=term.text))
        elif term == original or self._clash(
            message("“%(text)s” was deleted in the sheet, but changed after the export", text=term.text)
        ):
            del self._terms[spelling]

    def _merge_term(self, old: EntryTerm | None, new: EntryTerm) -> None:
        blank = EntryTerm(new.language, new.text)
        place = (old or new).spelling
        sent, original = self._sent.get(place), self._original.get(place, blank)
        edits = self._edits(sent or blank, old or blank, new, _OF_TERM)
        added, removed = self._context_edits(original, sent or blank, old or blank, new)
        if sent and place == new.spelling and not (edits or added or removed):
            return
        if place != new.spelling and new.spelling in self._terms:
            self._remove(place)
            place, sent = new.spelling, None
        term = self._terms.get(place)
        if (
            not term
            and sent
            and not self._clash(
                message("“%(text)s” was edited in the sheet, but removed after the export", text=sent.text)
            )
        ):
            return
        term = term or original
        if term.allowed != new.allowed and "usage" not in edits and (not sent or place != new.spelling):
            # The client's term is not what the lexicon has come to forbid, or to allow.
            if not self._clash(other_usage(term, new)):
                return
            term = replace(term, usage=new.usage)
        term = self._edited(term, original, self._with_cells_placed(edits, term))
        staying = [context for context in term.contexts if context.untraced() not in removed]
        added = [context for context in added if context not in map(Context.untraced, staying)]
        contexts = (*staying, *with_origins(added, [*term.contexts, *original.contexts]))
        self._terms[place] = replace(term, text=new.text, contexts=contexts)

    def _edits(
        self, sent: _Owner, kept: _Owner, returned: _Owner, names: tuple[str, ...]
    ) -> dict[Any, tuple[str, str]]:
        """The old and the new value of each attribute, and of each kept column under ("table", its header).

        What only a deleted row said is no edit, and nor is moving it to another row.
        """
        headers: dict[str, str] = kept.extras.get("table", {}) | returned.extras.get("table", {})
        edits = {}
        for key in [*names, *(("table", header) for header in headers)]:
            old, left, new = (_value(owner, key) for owner in (sent, kept, returned))
            if new.split() in (old.split(), left.split()):
                continue
            if _has_lost_characters(old, new):
                raise UserError(
                    message(
                        "“%(new)s” has lost characters: save the sheet again from its original as XLSX", new=new[:40]
                    )
                )
            if self._may_quote_purged and _PURGED in old:
                self.warnings.append(message("a text from which something was purged stays as it is"))
            else:
                edits[key] = old, new
        return edits

    def _edited(self, now: _Owner, original: _Owner, edits: dict[Any, tuple[str, str]]) -> _Owner:
        for key, (_, new) in edits.items():
            if _value(now, key) == new:
                continue
            if _value(now, key) == _value(original, key) or self._clash(_changed_twice(now, key)):
                now = _with_value(now, key, new)
        return now

    def _with_cells_placed(self, edits: dict[Any, tuple[str, str]], term: EntryTerm) -> dict[Any, tuple[str, str]]:
        """A row does not show which of its terms a kept column is stored with. Returns the edits left for this one."""
        left = {}
        for key, (old, new) in edits.items():
            is_elsewhere = isinstance(key, tuple) and old and not _value(term, key)
            holder = next((at for at, one in self._terms.items() if is_elsewhere and _value(one, key) == old), None)
            if holder:
                self._terms[holder] = _with_value(self._terms[holder], key, new)
            else:
                left[key] = old, new
        return left

    def _context_edits(
        self, original: EntryTerm, sent: EntryTerm, kept: EntryTerm, new: EntryTerm
    ) -> tuple[list[Context], list[Context]]:
        """Those added and those removed. A row that was deleted for its term takes no other term's context along."""
        known, returned = ({_words(context) for context in term.contexts} for term in (original, new))
        added = [context for context in new.contexts if _words(context) not in known]
        if added and self._may_quote_purged:
            self.warnings.append(
                message(
                    "a new context of “%(text)s” was left out, since it may be from a purged document", text=new.text
                )
            )
            added = []
        removed = [c for c in (kept if self._lost_a_row else sent).contexts if _words(c) not in returned]
        # Without a checksum, one that cites a document may be missing because that was unpublished at the time.
        certain = [c for c in original.contexts if self._is_exact or not (c.is_traced or c.document)]
        if set(removed) - set(map(Context.untraced, certain)):
            self.warnings.append(
                message("a context of “%(text)s” stays, since the sheet may never have shown it", text=new.text)
            )
        return added, [context for context in map(Context.untraced, certain) if context in removed]


def _changed_twice(owner: Entry | EntryTerm, key: Any) -> Text:
    attribute = ATTRIBUTES.get(key) or key[1]
    if isinstance(owner, Entry):
        return message(
            "the %(attribute)s of the entry was changed both in the sheet and after the export", attribute=attribute
        )
    return message(
        "the %(attribute)s of “%(text)s” was changed both in the sheet and after the export",
        attribute=attribute,
        text=owner.text,
    )


def _has_lost_characters(old: str, new: str) -> bool:
    """As when a sheet is saved in an encoding that lacks some of them."""
    return len(old) == len(new) and all(a == b or (b == "?" and a.isalpha()) for a, b in zip(old, new, strict=True))


def _words(context: Context) -> tuple[str, ...]:
    return (*context.text.split(), context.document)


def _value(owner: Entry | EntryTerm, key: Any) -> str:
    return str(getattr(owner, key) if isinstance(key, str) else owner.extras.get("table", {}).get(key[1], ""))


def _with_value(owner: _Owner, key: Any, value: str) -> _Owner:
    changes: dict[str, Any] = {key: value}
    if not isinstance(key, str):
        cells = {name: cell for name, cell in (owner.extras.get("table", {}) | {key[1]: value}).items() if cell}
        changes = {"extras": {name: kept for name, kept in (owner.extras | {"table": cells}).items() if kept}}
    return replace(owner, **changes)
