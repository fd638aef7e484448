"""The fields of TBX and MultiTerm entries, and how those that we have no place for are kept.

A field is JSON: its `tag`, `text` and `attributes`, the `runs` of its inline markup, and the `details` that were
grouped with it. A field that we understand is kept as well if we would write it differently (a definition with its
source, the status `obsolete`). It is then written in place of ours for as long as it says what the entry says.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from extraction.languages import language_from_name, normalise_code
from lexicon.formats.files import xml
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries.records import Citation, Glossary, GlossaryEntry, GlossaryTerm, Problem, joined
from lexicon.formats.glossaries.vocabulary import field_named, state_named, unknown_status, usage_named
from lexicon.messages import Text, message

Field = dict[str, Any]

_ENTRY_ROLES = ("field", "definition", "note", "proposed")
_TERM_ROLES = ("part_of_speech", "usage", "contexts", "note", "proposed")
# What these hold is the markup of another format, not text.
_CODES = ("bpt", "ept", "ph")
_WRAPPED_LINE = re.compile(r"\s*\n(?:\t| {2})\s*")
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def new_field(tag: str, kind: str, text: str, *details: Field) -> Field:
    field: Field = {"tag": tag, "text": text}
    if kind:
        field["attributes"] = {"type": kind}
    if details:
        field["details"] = list(details)
    return field


def kind_of(field: Field) -> str:
    return str(field.get("attributes", {}).get("type", ""))


def refuse_if_nested(file: Input, node: xml.Element, *entries: str) -> None:
    """The outer entry would lose what came before this one."""
    if any(xml.local_name(ancestor) in entries for ancestor in node.iterancestors()):
        file.refuse(
            message(
                "line %(number)s has <%(node)s> inside another entry", number=node.sourceline, node=xml.local_name(node)
            )
        )


def read_field(node: xml.Element, unwrap: bool) -> Field:
    """With `unwrap`, a line break that an editor's indentation follows is a space."""
    tag = xml.local_name(node)
    if tag.endswith("Grp") and len(node):
        head, *details = (read_field(child, unwrap) for child in node)
        if details:
            head["details"] = head.get("details", []) + details
        return head
    field: Field = {"tag": tag}
    if len(node):
        runs: list[Any] = [node.text or ""]
        for child in node:
            inner = read_field(child, unwrap)
            inner.pop("runs", None)
            inner["text"] = "".join(child.itertext())
            runs += [inner, child.tail or ""]
        field["runs"] = [run for run in runs if run]
        text = "".join(run if isinstance(run, str) else run["text"] * (run["tag"] not in _CODES) for run in runs)
    else:
        text = node.text or ""
    field["text"] = (_WRAPPED_LINE.sub(" ", text) if unwrap and "\n" in text else text).strip()
    for name, value in node.items():
        if name == xml.XML_LANG or (name != "id" and name[0] != "{"):
            field.setdefault("attributes", {})["xml:lang" if name == xml.XML_LANG else name] = value
    return field


@lru_cache(maxsize=1024)
def language_code(*names: str | None) -> str:
    """The first of the codes or names that is a language, or ""."""
    for name in filter(None, names):
        code = language_from_name(name) or normalise_code(name)
        if _LANGUAGE_TAG.fullmatch(code):
            return code
    return ""


def role_by_name(field: Field) -> str:
    """Which part of an entry or a term the field gives, or ""."""
    meaning = "note" if field["tag"] == "note" else field_named(kind_of(field))
    if meaning in ("usage", "state", "status"):
        return "usage" if usage_named(field["text"]) else "proposed" if state_named(field["text"]) == "proposed" else ""
    return "contexts" if meaning in ("context", "context_source") else meaning


@dataclass(frozen=True)
class Dialect:
    name: str
    role: Callable[[Field], str]
    # The fields that we write for a role's value, which is never empty.
    own_fields: Callable[[str, Any], list[Field]]

    def read_term(self, language: str, term: Field, fields: list[Field], identifier: str = "") -> GlossaryTerm:
        values, kept = self._absorb(fields, _TERM_ROLES)
        extras = self._extras(id=identifier, fields=kept, term=term if "runs" in term else None)
        return GlossaryTerm(language, term["text"], **values, extras=extras)

    def add_entry(
        self,
        glossary: Glossary,
        place: Text,
        identifier: str,
        fields: list[Field],
        languages: dict[str, list[Field]],
        terms: list[GlossaryTerm],
    ) -> None:
        filled = [term for term in terms if term.text]
        glossary.empty_terms += len(terms) - len(filled) if terms else 1
        if nameless := [term.text for term in filled if not term.language]:
            glossary.problems.append(
                Problem(place, message("the term “%(text)s” has no language", text=nameless[0][:60]))
            )
            filled = [term for term in filled if term.language]
        if not filled:
            return
        of_terms = (field for term in filled if term.extras for field in self.kept(term).get("fields", ()))
        for field in chain(fields, *languages.values(), of_terms):
            if (
                field_named(kind_of(field)) == "status"
                and field["text"]
                and not (self.role(field) or state_named(field["text"]))
            ):
                glossary.warnings[unknown_status(field["text"])] += 1
        languages = {
            code: self._handed_down(found, [term for term in filled if term.language == code])
            for code, found in languages.items()
        }
        values, kept = self._absorb(self._handed_down(fields, filled, ("usage",)), _ENTRY_ROLES)
        if values.pop("proposed", False):
            for term in filled:
                term.proposed = True
        extras = self._extras(id=identifier, fields=kept, languages={k: v for k, v in languages.items() if k and v})
        entry = GlossaryEntry(_without_repeats(filled), **values, extras=extras, place=place)
        entry.definition = entry.definition or self._lower_definition(entry)
        glossary.entries.append(entry)

    def kept(self, owner: GlossaryEntry | GlossaryTerm) -> dict[str, Any]:
        kept: dict[str, Any] = owner.extras.get(self.name, {})
        return kept

    def entry_fields(self, entry: GlossaryEntry) -> list[Field]:
        kept = self.kept(entry).get("fields", [])
        values: dict[str, Any] = {"field": entry.field, "definition": entry.definition, "note": entry.note}
        if entry.definition == self._lower_definition(entry) and "definition" not in map(self.role, kept):
            values["definition"] = ""
        # Each term says for itself that it is proposed.
        if not all(term.proposed for term in entry.terms):
            values["proposed"] = False
        return self._emit(values, kept)

    def language_fields(self, entry: GlossaryEntry, language: str) -> list[Field]:
        return list(self.kept(entry).get("languages", {}).get(language, []))

    def term_fields(self, term: GlossaryTerm) -> tuple[Field, list[Field]]:
        """The term itself, and what is said about it."""
        kept = self.kept(term)
        marked_up = kept.get("term", {})
        head = marked_up if marked_up.get("text") == term.text else new_field("term", "", term.text)
        return head, self._emit({role: getattr(term, role) for role in _TERM_ROLES}, kept.get("fields", []))

    def _handed_down(
        self, fields: list[Field], terms: list[GlossaryTerm], roles: tuple[str, ...] = ("usage", "proposed")
    ) -> list[Field]:
        """A status of an entry or a language moves to each of its terms that has none. Returns the fields that stay."""
        for role in roles if fields else ():
            group = [field for field in fields if self.role(field) == role]
            heirs = [term for term in terms if not getattr(term, role)] if group else []
            for term in heirs:
                values, kept = self._absorb(group, (role,))
                setattr(term, role, values[role])
                if kept:
                    term.extras.setdefault(self.name, {}).setdefault("fields", []).extend(kept)
            if heirs:
                fields = [field for field in fields if field not in group]
        return fields

    def _extras(self, **parts: Any) -> dict[str, Any]:
        parts = {name: part for name, part in parts.items() if part}
        return {self.name: parts} if parts else {}

    def _absorb(self, fields: list[Field], roles: tuple[str, ...]) -> tuple[dict[str, Any], list[Field]]:
        groups: dict[str, list[Field]] = {}
        for field in fields:
            groups.setdefault(self.role(field), []).append(field)
        values = {role: _value(role, group) for role, group in groups.items() if role in roles}
        for role, value in values.items():
            if value and groups[role] == self.own_fields(role, value):
                del groups[role]
        return values, [field for field in fields if self.role(field) in groups] if groups else []

    def _emit(self, values: dict[str, Any], kept: list[Field]) -> list[Field]:
        if not kept:
            return [field for role, value in values.items() if value for field in self.own_fields(role, value)]
        named = [(self.role(field), field) for field in kept]
        own = []
        for role, value in values.items():
            group = [field for its_role, field in named if its_role == role]
            if not group or _value(role, group) != value:
                named = [(its_role, field) for its_role, field in named if its_role != role]
                own += self.own_fields(role, value) if value else []
        return own + [field for _, field in named]

    def _lower_definition(self, entry: GlossaryEntry) -> str:
        """Most termbases define a concept once in each language. The first stands in for the entry's definition."""
        for language, terms in entry.by_language().items():
            on_terms = [field for term in terms for field in self.kept(term).get("fields", [])]
            for field in self.language_fields(entry, language) + on_terms:
                if field["text"] and self.role(field) == "definition":
                    return str(field["text"])
        return ""


def _value(role: str, group: list[Field]) -> Any:
    texts = [field["text"] for field in group if field["text"]]
    if role == "contexts":
        return _citations(group)
    if role == "proposed":
        return True
    if role == "usage":
        usages = [usage_named(text.rpartition(":")[2]) for text in texts]
        return "forbidden" if "forbidden" in usages else usages[0]
    return "\n".join(texts if role in ("definition", "note") else texts[:1])


def _citations(group: list[Field]) -> tuple[Citation, ...]:
    citations: list[Citation] = []
    for field in group:
        if field_named(kind_of(field)) == "context_source":
            citations[-1:] = [citation._replace(document=field["text"]) for citation in citations[-1:]]
        elif field["text"]:
            sources = (detail["text"] for detail in field.get("details", []) if "source" in kind_of(detail).lower())
            citations.append(Citation(field["text"], next(sources, "")))
    return tuple(dict.fromkeys(citations))


def _without_repeats(terms: list[GlossaryTerm]) -> list[GlossaryTerm]:
    unique: dict[tuple[str, str], GlossaryTerm] = {}
    for term in terms:
        first = unique.setdefault((term.language, term.text), term)
        if first is not term:
            first.usage = first.usage or term.usage
            first.note = joined(first.note, term.note)
            first.contexts = tuple(dict.fromkeys(first.contexts + term.contexts))
            first.extras = first.extras or term.extras
    return list(unique.values())
