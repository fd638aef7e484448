"""What a verdict does to the lexicon, worked out in memory so that one pair and a preview of thousands agree."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db import models
from django.utils.translation import gettext_lazy

from extraction.languages import KEY_VERSION, same_language
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.messages import Text, listed, message
from lexicon.termbase.decisions.precedence import Precedence
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.entries.entry import (
    LONGEST_FIELD_NAME,
    Entry,
    EntryTerm,
    clean_entry,
    clean_language,
    clean_term_text,
    clean_text,
)
from lexicon.termbase.entries.reading import entries_with_keys, get_entry, latest_changeset
from lexicon.termbase.history.changesets import ChangesetWriter, actor_name
from lexicon.termbase.keys import identity_key
from lexicon.termbase.labels import REJECTION_REASONS, word
from lexicon.termbase.models import Changeset, Decision, State, Usage, Verdict


class Relation(models.TextChoices):
    SYNONYM = "synonym", gettext_lazy("A synonym")
    CONCEPT = "concept", gettext_lazy("Another concept")


@dataclass(frozen=True)
class Pair:
    """Two terms as written. The contexts go into the entry; the score and the evidence stay with the decision."""

    source_language: str
    target_language: str
    source: str
    target: str
    source_contexts: tuple[Context, ...] = ()
    target_contexts: tuple[Context, ...] = ()
    score: float | None = None
    evidence: dict[str, Any] = dataclasses.field(default_factory=dict)

    @cached_property
    def source_key(self) -> str:
        return identity_key(clean_term_text(self.source), clean_language(self.source_language))

    @cached_property
    def target_key(self) -> str:
        return identity_key(clean_term_text(self.target), clean_language(self.target_language))


class RivalFound(UserError):
    """The source term has another translation in `entries`. Ask whether this one is a synonym or another concept."""

    def __init__(self, pair: Pair, entries: list[Entry]) -> None:
        rivals = listed(term.text for entry in entries for term in entry.terms_in(pair.target_language))
        super().__init__(
            message(
                "The lexicon has %(source)s → %(rivals)s. Is %(target)s a synonym or another concept?",
                source=pair.source,
                rivals=rivals,
                target=pair.target,
            )
        )
        self.entries = entries


class VerdictEffects:
    """Verdicts on some of `pairs`, each of which sees those before it. A refused verdict leaves no trace."""

    def __init__(
        self,
        lexicon: Lexicon,
        pairs: Sequence[Pair],
        actor: User | None,
        field: str,
        reason: str,
        precedence: Precedence | None = None,
    ) -> None:
        self._lexicon, self._actor, self._precedence = lexicon, actor, precedence or Precedence()
        self._field = clean_text(field, message("A subject field's name"), LONGEST_FIELD_NAME)
        self._reason = clean_text(reason, message("A reason"))
        self._read_at = latest_changeset(lexicon)
        # Entries that are not stored yet have negative places; the place of any other is its id.
        self._entries: dict[int, Entry] = {}
        self._places: dict[str, list[int]] = defaultdict(list)
        self._touched: dict[int, None] = {}
        self._verdicts: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        self._new: list[tuple[Decision, int | None]] = []
        self._replaced: list[Decision] = []
        self._load(pairs)

    def accept(self, pair: Pair, relation: str | None, concept: int | None) -> None:
        replaced = self._precedence.replaced(self.verdicts_on(pair), self._field)
        self._note(pair, Verdict.ACCEPTED, self._enter(pair, relation, concept))
        self._retract(replaced)

    def reject(self, pair: Pair) -> None:
        self._retract(self._precedence.replaced(self.verdicts_on(pair), self._field))
        self._note(pair, Verdict.REJECTED, None)

    def correct(self, pair: Pair, corrected: Pair, relation: str | None, concept: int | None) -> None:
        if (pair.source_key, pair.target_key) == (corrected.source_key, corrected.target_key):
            self.accept(corrected, relation, concept)
            return
        on_mined, on_corrected = self.verdicts_on(pair), self.verdicts_on(corrected)
        agreeing = [one for one in on_corrected if one.verdict == Verdict.ACCEPTED and one.field in ("", self._field)]
        # One question for both pairs, so that no choice is applied to a verdict that it was not made for.
        others = [one for one in on_mined + on_corrected if one not in agreeing]
        replaced = self._precedence.replaced(others, self._field)
        # An acceptance can outlive its entry, so the pair is entered even if it has one.
        place = self._enter(corrected, relation, concept)
        if not agreeing:
            self._note(corrected, Verdict.ACCEPTED, place)
        self._note(pair, Verdict.CORRECTED, place)
        self._retract(replaced)

    def verdicts_on(self, pair: Pair) -> list[Decision]:
        return [
            decision
            for decision in self._verdicts[pair.source_key, pair.target_key]
            if same_language(decision.source_language, pair.source_language)
            and same_language(decision.target_language, pair.target_language)
        ]

    def write(self, kind: str, origin: Text) -> Changeset | None:
        reason = REJECTION_REASONS.get(self._reason, self._reason)
        with ChangesetWriter(
            self._lexicon, kind, actor=self._actor, reason=reason, origin=origin, read_at=self._read_at
        ) as writer:
            ids = dict(zip(self._touched, writer.save(self._entries[place] for place in self._touched), strict=True))
            for decision, place in self._new:
                decision.concept_id = None if place is None else ids.get(place, place)
            writer.retract(self._replaced)
            writer.record(decision for decision, _ in self._new)
            return writer.publish()

    def _load(self, pairs: Sequence[Pair]) -> None:
        wanted: dict[str, set[str]] = defaultdict(set)
        for pair in pairs:
            # One that is not valid is refused when its turn comes.
            with suppress(UserError):
                wanted[pair.source_language].add(pair.source_key)
        for language, keys in wanted.items():
            for entry in entries_with_keys(self._lexicon, language, keys):
                assert entry.id
                self._entries[entry.id] = entry
                for key in {identity_key(term.text, term.language) for term in entry.terms_in(language)}:
                    self._places[key].append(entry.id)
        for batch in batches(set().union(*wanted.values())):
            for decision in Decision.objects.filter(lexicon=self._lexicon, source_key__in=batch).order_by("pk"):
                self._verdicts[decision.source_key, decision.target_key].append(decision)

    def _enter(self, pair: Pair, relation: str | None, concept: int | None) -> int:
        """Put the pair into an entry, and return the entry's place."""
        if relation and relation not in Relation.values:
            raise UserError(
                message("%(relation)s is not a relation: choose synonym or concept.", relation=repr(relation))
            )
        place = self._place_for(pair, relation, concept)
        before = Entry(field=self._field) if place is None else self._entries[place]
        if (known := _find(before, pair.target_language, pair.target_key)) and not known.allowed:
            raise UserError(
                message(
                    "The entry marks %(term)s as %(usage)s. A curator can change that in the entry.",
                    term=known.text,
                    usage=word(known.usage),
                )
            )
        entry = _with_term(before, pair.source_language, pair.source, pair.source_key, pair.source_contexts)
        entry = _with_term(entry, pair.target_language, pair.target, pair.target_key, pair.target_contexts)
        entry = clean_entry(entry)
        place = -len(self._entries) - 1 if place is None else place
        if entry != before:
            self._entries[place], self._touched[place] = entry, None
            if place not in self._places[pair.source_key]:
                self._places[pair.source_key].append(place)
        return place

    def _retract(self, decisions: list[Decision]) -> None:
        for decision in decisions:
            self._verdicts[decision.source_key, decision.target_key].remove(decision)
        self._replaced += decisions

    def _place_for(self, pair: Pair, relation: str | None, concept: int | None) -> int | None:
        """The entry that the pair joins, or None for a new one."""
        if concept is not None and relation != Relation.CONCEPT:
            if not (chosen := self._entries.get(concept) or get_entry(self._lexicon, concept)):
                raise UserError(message("This lexicon has no entry %(id)s.", id=concept))
            self._entries[concept] = chosen
            return concept
        holders = {
            place: entry
            for place in self._places[pair.source_key]
            if _find(entry := self._entries[place], pair.source_language, pair.source_key)
        }
        fitting = {place: e for place, e in holders.items() if not self._field or e.field in ("", self._field)}
        for place, entry in fitting.items():
            term = _find(entry, pair.target_language, pair.target_key)
            if term and term.allowed:
                return place
        if relation == Relation.CONCEPT:
            return None
        rivals = {place: entry for place, entry in holders.items() if entry.terms_in(pair.target_language)}
        if not rivals:
            return next(iter(fitting)) if len(fitting) == 1 else None
        choices = [place for place in rivals if place in fitting] or list(rivals)
        if relation == Relation.SYNONYM and len(choices) == 1:
            return choices[0]
        raise RivalFound(pair, list(rivals.values()))

    def _note(self, pair: Pair, verdict: Verdict, place: int | None) -> None:
        decision = Decision(
            source_language=clean_language(pair.source_language),
            target_language=clean_language(pair.target_language),
            source=clean_term_text(pair.source),
            target=clean_term_text(pair.target),
            source_key=pair.source_key,
            target_key=pair.target_key,
            key_version=KEY_VERSION,
            verdict=verdict,
            field=self._field,
            reason=self._reason,
            actor=self._actor,
            actor_name=actor_name(self._actor),
            score=pair.score,
            evidence=pair.evidence,
        )
        self._verdicts[pair.source_key, pair.target_key].append(decision)
        self._new.append((decision, place))


def _find(entry: Entry, language: str, key: str) -> EntryTerm | None:
    return next((term for term in entry.terms_in(language) if identity_key(term.text, term.language) == key), None)


def _with_term(entry: Entry, language: str, text: str, key: str, contexts: tuple[Context, ...]) -> Entry:
    known = _find(entry, language, key)
    if known is None:
        rivalled = any(term.allowed for term in entry.terms_in(language))
        usage = Usage.ADMITTED if rivalled else Usage.PREFERRED
        return replace(entry, terms=(*entry.terms, EntryTerm(language, text, usage, contexts=contexts)))
    # Under a second approval, the changeset turns the actor's own proposal back into one.
    approved = replace(known, state=State.APPROVED)
    return replace(entry, terms=tuple(approved if term is known else term for term in entry.terms))
