"""An entry as a plain value, and the rules that every stored entry obeys. Change one with `dataclasses.replace`."""

import dataclasses
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from extraction.languages import normalise_code, same_language
from lexicon.errors import UserError
from lexicon.messages import Text, grouped, message
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.models import DISCOURAGED, State, Usage

LONGEST_TERM = 500
LONGEST_FIELD_NAME = 200
LONGEST_TEXT = 20_000
MOST_TERMS = 500
# The amendments that set no attribute: a term's removal, and the link between the parts of a merge or a split.
REMOVAL, TOGETHER = "removal", "together"

_LANGUAGE_TAG = re.compile(r"[a-zA-Z]{2,8}(-[a-zA-Z0-9]{1,8})*")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_USAGES = tuple(Usage.values)
_STATES = tuple(State.values)


@dataclass(frozen=True, slots=True)
class EntryTerm:
    language: str
    text: str
    usage: str = Usage.UNSTATED
    note: str = ""
    part_of_speech: str = ""
    contexts: tuple[Context, ...] = ()
    state: str = State.APPROVED
    extras: dict[str, Any] = dataclasses.field(default_factory=dict)
    proposer: int | None = dataclasses.field(default=None, compare=False)

    @property
    def allowed(self) -> bool:
        return self.usage not in DISCOURAGED

    @property
    def spelling(self) -> tuple[str, str]:
        """What tells it from the other terms of its entry."""
        return self.language, self.text


@dataclass(frozen=True, slots=True)
class Amendment:
    """A change that waits for a second person: to the term `language` and `text`, or without those to the entry.

    `what` is the attribute that is to get `value`, or REMOVAL, or TOGETHER with the ids of the linked entries.
    """

    what: str
    value: Any = ""
    language: str = ""
    text: str = ""
    proposer: int | None = dataclasses.field(default=None, compare=False)

    @property
    def spelling(self) -> tuple[str, str]:
        return self.language, self.text


@dataclass(frozen=True, slots=True)
class Entry:
    """Two entries are equal when they say the same. `version` is the number of the changeset that last wrote it."""

    terms: tuple[EntryTerm, ...] = ()
    field: str = ""
    definition: str = ""
    note: str = ""
    extras: dict[str, Any] = dataclasses.field(default_factory=dict)
    id: int | None = dataclasses.field(default=None, compare=False)
    version: int | None = dataclasses.field(default=None, compare=False)
    amendments: tuple[Amendment, ...] = ()
    # Set where later versions differ only in what waits for approval.
    approved_version: int | None = dataclasses.field(default=None, compare=False)

    @property
    def state(self) -> str:
        """A proposed synonym does not take an approved entry out of use."""
        return State.APPROVED if any(term.state == State.APPROVED for term in self.terms) else State.PROPOSED

    @property
    def proposals(self) -> list[EntryTerm]:
        return [term for term in self.terms if term.state == State.PROPOSED]

    @property
    def waiting(self) -> list[EntryTerm | Amendment]:
        return [*self.proposals, *self.amendments]

    @property
    def link(self) -> Amendment | None:
        """Set while the entry is part of a merge or a split that waits."""
        return next((one for one in self.amendments if one.what == TOGETHER), None)

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(term.language for term in self.terms))

    @property
    def by_language(self) -> dict[str, list[EntryTerm]]:
        """Preferred terms come first."""
        return {code: by_usage([term for term in self.terms if term.language == code]) for code in self.languages}

    @property
    def headwords(self) -> list[EntryTerm]:
        """The best term of each language."""
        return [terms[0] for terms in self.by_language.values()]

    @property
    def title(self) -> str:
        return " · ".join(term.text for term in self.headwords[:3])

    def term(self, spelling: tuple[str, str]) -> EntryTerm | None:
        return next((term for term in self.terms if term.spelling == spelling), None)

    def terms_in(self, language: str) -> list[EntryTerm]:
        """Preferred terms come first."""
        return by_usage([term for term in self.terms if same_language(term.language, language)])

    def as_approved(self) -> "Entry":
        """Without anything that waits for approval."""
        return replace(self, terms=tuple(term for term in self.terms if term.state == State.APPROVED), amendments=())

    @property
    def contexts(self) -> list[Context]:
        """Those of its terms, and those that amendments propose."""
        proposed = [context for one in self.amendments if one.what == "contexts" for context in one.value]
        return [context for term in self.terms for context in term.contexts] + proposed

    def with_contexts(self, change: Callable[[tuple[Context, ...]], tuple[Context, ...]]) -> "Entry":
        """With `change` applied to each term's contexts, and to those that amendments propose."""
        terms = tuple(replace(term, contexts=change(term.contexts)) for term in self.terms)
        amendments = (replace(a, value=change(a.value)) if a.what == "contexts" else a for a in self.amendments)
        return replace(self, terms=terms, amendments=tuple(amendments))

    def with_state(self, state: str) -> "Entry":
        return replace(self, terms=tuple(replace(term, state=state) for term in self.terms))


def by_usage(terms: list[EntryTerm]) -> list[EntryTerm]:
    return sorted(terms, key=lambda term: _USAGES.index(term.usage))


def clean_entry(entry: Entry) -> Entry:
    """The entry as it would be stored, or a UserError. It does not touch the database."""
    if not entry.terms:
        raise UserError(message("An entry needs at least one term."))
    if len(entry.terms) > MOST_TERMS:
        raise UserError(message("An entry can have at most %(limit)s terms.", limit=MOST_TERMS))
    terms = tuple(map(_clean_term, entry.terms))
    seen = set()
    for term in terms:
        if term.spelling in seen:
            raise UserError(message("The entry has the term “%(text)s” twice in one language.", text=term.text))
        seen.add(term.spelling)
    return Entry(
        terms,
        clean_text(entry.field, message("A subject field's name"), LONGEST_FIELD_NAME),
        clean_text(entry.definition, message("A definition")),
        clean_text(entry.note, message("A note")),
        _clean_extras(entry.extras),
        entry.id,
        entry.version,
        entry.amendments,
    )


def clean_text(text: str, what: Text, longest: int = LONGEST_TEXT) -> str:
    if not text:
        return ""
    if len(text) > longest:
        raise UserError(message("%(what)s can have at most %(limit)s characters.", what=what, limit=grouped(longest)))
    if found := _UNSTORABLE.search(text):
        raise UserError(
            message("%(what)s holds U+%(group)s, which is not text.", what=what, group=f"{ord(found.group()):04X}")
        )
    return text.strip()


def clean_term_text(text: str) -> str:
    if not (text := clean_text(text, message("A term"), LONGEST_TERM)):
        raise UserError(message("A term cannot be empty."))
    return text


@lru_cache(maxsize=1000)
def clean_language(code: str) -> str:
    try:
        normal = normalise_code(code)
    except ValueError:
        normal = ""
    if len(normal) > 35 or not _LANGUAGE_TAG.fullmatch(normal):
        raise UserError(message("%(code)s is not a language code, such as ja, zh or en-GB.", code=repr(code[:40])))
    return normal


def _clean_term(term: EntryTerm) -> EntryTerm:
    if term.usage not in _USAGES:
        raise UserError(
            message(
                "%(usage)s is not a usage: choose preferred, admitted, deprecated or forbidden.", usage=repr(term.usage)
            )
        )
    if term.state not in _STATES:
        raise UserError(message("%(state)s is not a state: choose proposed or approved.", state=repr(term.state)))
    contexts = (
        replace(context, text=text, document=clean_text(context.document, message("A document number"), 1000))
        for context in term.contexts
        if (text := clean_text(context.text, message("A context")))
    )
    return EntryTerm(
        clean_language(term.language),
        clean_term_text(term.text),
        str(term.usage),
        clean_text(term.note, message("A note")),
        clean_text(term.part_of_speech, message("A part of speech"), 100),
        tuple(dict.fromkeys(contexts)),
        str(term.state),
        _clean_extras(term.extras),
        term.proposer,
    )


def _clean_extras(extras: dict[str, Any]) -> dict[str, Any]:
    if not extras:
        return {}
    written = json.dumps(extras, ensure_ascii=False)
    if "\\u0000" in written.replace("\\\\", "") or _UNSTORABLE.search(written):
        raise UserError(message("An imported field holds a character that is not text."))
    # As it will come back from the database: tuples as lists, keys as strings.
    return dict(json.loads(written))
