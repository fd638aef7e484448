"""How two versions of an entry differ, field by field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from lexicon.messages import in_context, message
from lexicon.termbase.approval.amendments import current_value
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import REMOVAL, TOGETHER, Amendment, Entry, EntryTerm
from lexicon.termbase.entries.imported_fields import imported_fields
from lexicon.termbase.labels import word

_OF_ENTRY = ("field", "definition", "note")
_OF_TERM = ("usage", "state", "part_of_speech", "note")
_LABELS = {
    "term": message("Term"),
    "field": message("Subject field"),
    "definition": message("Definition"),
    "note": message("Note"),
    "usage": message("Usage"),
    "state": in_context("of a term", "State"),
    "part_of_speech": message("Part of speech"),
    "context": in_context("of a term", "Context"),
    "extras": message("Imported fields"),
    "proposed field": message("Proposed subject field"),
    "proposed definition": message("Proposed definition"),
    "proposed note": message("Proposed note"),
    "proposed usage": message("Proposed usage"),
    "proposed state": message("Proposed state"),
    "proposed part_of_speech": message("Proposed part of speech"),
    "proposed contexts": message("Proposed contexts"),
    "proposed extras": message("Proposed imported fields"),
    f"proposed {REMOVAL}": message("Proposed removal"),
    f"proposed {TOGETHER}": message("Proposed merge or split"),
}
_LONGEST_COMPARED = 2000
_WORD = re.compile(r"[0-9A-Za-zÀ-ɏ]+|.", re.DOTALL)


@dataclass(frozen=True)
class Difference:
    """`term` is the term that it concerns, if any. `language` is set where the values are text in that language."""

    what: str
    before: str
    after: str
    term: EntryTerm | None = None
    language: str = ""

    @property
    def label(self) -> str:
        return str(_LABELS[self.what])

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """(`same`, `removed` or `added`, text), so that one changed word stands out in a long definition."""
        old, new = self.before, self.after
        if min(len(old), len(new)) > 20 and max(len(old), len(new)) < _LONGEST_COMPARED:
            old_words, new_words = _WORD.findall(old), _WORD.findall(new)
            matcher = SequenceMatcher(None, old_words, new_words, autojunk=False)
            if matcher.ratio() > 0.5:
                pieces = []
                for action, a, b, c, d in matcher.get_opcodes():
                    gone, come = "".join(old_words[a:b]), "".join(new_words[c:d])
                    pieces += [("same", gone)] if action == "equal" else [("removed", gone), ("added", come)]
                return [piece for piece in pieces if piece[1]]
        return [piece for piece in [("removed", old), ("same", " → " * bool(old and new)), ("added", new)] if piece[1]]


def differences(before: Entry | None, after: Entry | None) -> list[Difference]:
    old, new = before or Entry(), after or Entry()
    found = [one for was, now in _matched(old, new) for one in _of_term(was, now)]
    found += _of_fields(old, new, _OF_ENTRY, None)
    found += [_of_amendment(one, old, ended=True) for one in old.amendments if one not in new.amendments]
    found += [_of_amendment(one, new, ended=False) for one in new.amendments if one not in old.amendments]
    return found


def proposed_differences(entry: Entry) -> list[Difference]:
    """What each of the entry's amendments would change. The link to other entries is left out."""
    found = []
    for one in entry.amendments:
        what, term = f"proposed {one.what}", entry.term(one.spelling)
        if one.what == REMOVAL:
            found.append(Difference(what, f"{one.text} ({one.language})", "", None, one.language))
        elif one.what != TOGETHER:
            before, after = (_shown(one.what, value) for value in (current_value(entry, one), one.value))
            found.append(Difference(what, before, after, term))
    return found


def as_text(value: Any) -> str:
    """The value of an attribute or of an amendment."""
    if isinstance(value, dict):
        return _listed(value)
    if isinstance(value, tuple):
        return "\n".join(map(_cited, value))
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _shown(attribute: str, value: Any) -> str:
    return str(word(value)) if attribute in ("usage", "state") else as_text(value)


def _of_amendment(amendment: Amendment, entry: Entry, *, ended: bool) -> Difference:
    blank = in_context("proposal", "remove") if amendment.what == REMOVAL else in_context("proposal", "none")
    said = _shown(amendment.what, amendment.value) or str(blank)
    before, after = (said, "") if ended else ("", said)
    return Difference(f"proposed {amendment.what}", before, after, entry.term(amendment.spelling))


def _matched(old: Entry, new: Entry) -> Iterator[tuple[EntryTerm | None, EntryTerm | None]]:
    was, now = ({term.spelling: term for term in entry.terms} for entry in (old, new))
    for language in dict.fromkeys(new.languages + old.languages):
        gone = [term for term in old.terms if term.language == language and term.spelling not in now]
        come = [term for term in new.terms if term.language == language and term.spelling not in was]
        yield from ((was[key], term) for key, term in now.items() if key in was and term.language == language)
        if len(gone) == len(come) == 1:
            yield gone[0], come[0]
        else:
            yield from ((term, None) for term in gone)
            yield from ((None, term) for term in come)


def _of_term(was: EntryTerm | None, now: EntryTerm | None) -> Iterator[Difference]:
    term = now or was
    assert term
    before, after = was.text if was else "", now.text if now else ""
    if before != after:
        yield Difference("term", before, after, term, term.language)
    if now is None:
        return
    # A new term's usage and state are shown with it.
    was = was or EntryTerm(now.language, now.text, now.usage, state=now.state)
    yield from _of_fields(was, now, _OF_TERM, term)
    yield from (
        Difference("context", _cited(c), "", term, term.language) for c in was.contexts if c not in now.contexts
    )
    yield from (
        Difference("context", "", _cited(c), term, term.language) for c in now.contexts if c not in was.contexts
    )


def _of_fields(
    old: Entry | EntryTerm, new: Entry | EntryTerm, names: tuple[str, ...], term: EntryTerm | None
) -> Iterator[Difference]:
    for name in names:
        if getattr(old, name) != getattr(new, name):
            yield Difference(name, _shown(name, getattr(old, name)), _shown(name, getattr(new, name)), term)
    if old.extras != new.extras:
        yield Difference("extras", _listed(old.extras), _listed(new.extras), term)


def _cited(context: Context) -> str:
    return f"{context.text} [{context.document}]" if context.document else context.text


def _listed(extras: dict[str, object]) -> str:
    return "\n".join(f"{name}: {value}" for name, value in imported_fields(extras))
