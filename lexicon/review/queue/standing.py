"""How a mined pair stands with the lexicon and its reviewers: as conditions for a query, and as labels for a page."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, TextField
from django.db.models.functions import Cast
from django.db.models.lookups import Exact

from extraction.languages import normalise_code, same_language
from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.mining.models import Candidate
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.models import DISCOURAGED, Decision, State, Term, Usage, Verdict

_ALLOWED = [usage for usage in Usage.values if usage not in DISCOURAGED]
_APPROVED = Q(state=State.APPROVED)


class Conditions:
    """Conditions on rows of these lexicons that have both languages and both keys, such as candidates and flags."""

    def __init__(self, *lexicons: Lexicon) -> None:
        self._lexicons = lexicons
        self._lexicon: Any = lexicons[0] if len(lexicons) == 1 else OuterRef("lexicon")

    def decided(self, *fields: str, verdicts: Sequence[str] = ()) -> Q:
        """The pair has a verdict: for one of these subject fields, where any are given."""
        decisions = Decision.objects.filter(
            lexicon=self._lexicon, source_key=OuterRef("source_key"), target_key=OuterRef("target_key")
        )
        if fields:
            decisions = decisions.filter(field__in=fields)
        if verdicts:
            decisions = decisions.filter(verdict__in=verdicts)
        return Q(Exists(decisions.filter(self._in_its_languages("source_language", "target_language"))))

    def listed(self) -> Q:
        """An entry has both terms, whatever it says of them."""
        return self._entry_with(Q(), key=OuterRef("target_key"))

    def approved(self) -> Q:
        return self._entry_with(_APPROVED, key=OuterRef("target_key"), state=State.APPROVED, usage__in=_ALLOWED)

    def translated(self) -> Q:
        """The lexicon has some approved translation of the source term."""
        return self._entry_with(_APPROVED, state=State.APPROVED)

    def disagreeing(self) -> Q:
        return self.translated() & ~self.approved()

    def settling(self) -> list[Q]:
        """Either leaves nothing to decide in any field. Joined by OR, they would make PostgreSQL read every entry."""
        return [self.decided(""), self.listed()]

    def waiting(self, field: str = "") -> Q:
        """A verdict for one subject field leaves the pair waiting only for those who work in another."""
        return ~(self.decided("", field) if field else self.decided()) & ~self.listed()

    def _entry_with(self, source: Q, **target: object) -> Q:
        sibling = {f"revision__terms__{name}": value for name, value in target.items()}
        languages = self._in_its_languages("language", "revision__terms__language")
        terms = Term.objects.filter(source, languages, lexicon=self._lexicon, key=OuterRef("source_key"), **sibling)
        return Q(Exists(terms))

    def _in_its_languages(self, source_column: str, target_column: str) -> Q:
        found = Q(pk__in=[])
        for source, target in self._directions:
            matching = _same_language(source_column, source) & _same_language(target_column, target)
            if len(self._directions) == 1:
                return matching
            found |= matching & Q(Exact(_outer("source_language"), source), Exact(_outer("target_language"), target))
        return found

    @cached_property
    def _directions(self) -> set[tuple[str, str]]:
        return set(Corpus.objects.filter(lexicon__in=self._lexicons).values_list("source_language", "target_language"))


def _same_language(column: str, code: str) -> Q:
    """`same_language` for a column of normalised codes: ja-JP is ja, and zh-TW is not zh."""
    parts = normalise_code(code).split("-")
    wider = ("-".join(parts[:length]) for length in range(1, len(parts) + 1))
    found = Q(**{f"{column}__in": [one for one in wider if same_language(one, code)]})
    narrower = "-".join([*parts, ""])
    return found if parts == ["zh"] else found | Q(**{f"{column}__startswith": narrower})


def _outer(column: str) -> Cast:
    return Cast(OuterRef(column), TextField())


@dataclass(frozen=True)
class Standing:
    """`listing` is approved, proposed, deprecated or forbidden, where the entry `concept_id` has the pair."""

    listing: str
    concept_id: int | None
    decisions: list[Decision]

    @property
    def allowed(self) -> bool:
        return self.listing in State.values

    @property
    def refusals(self) -> list[Decision]:
        return [decision for decision in self.decisions if decision.verdict != Verdict.ACCEPTED]


_UNKNOWN = Standing("", None, [])
_SINCE, _UNTIL = F("changeset__number"), F("replaced_by__number")


class Standings:
    """How the pairs of some source terms stand, now or after any changeset. It takes two queries."""

    def __init__(self, lexicon: Lexicon, source_keys: Collection[str]) -> None:
        self._decisions, self._listings = defaultdict(list), defaultdict(list)
        decisions = Decision.history.filter(lexicon=lexicon, source_key__in=source_keys).defer("evidence")
        for one in decisions.annotate(since=_SINCE, until=_UNTIL).order_by("pk"):
            span = _Span(one.since, one.until, one.source_language, one.target_language)
            self._decisions[one.source_key, one.target_key].append((span, one))
        sibling = [f"revision__terms__{name}" for name in ("language", "key", "usage", "state")]
        terms = Term.history.filter(lexicon=lexicon, key__in=source_keys)
        rows = terms.values_list("concept_id", "key", "state", _SINCE, _UNTIL, "language", *sibling)
        for concept, source_key, source_state, *span_fields, target_key, usage, state in rows:
            # The export has a pair only if both terms are approved.
            listing = usage if usage in DISCOURAGED else state if source_state == State.APPROVED else source_state
            self._listings[source_key, target_key].append((_Span(*span_fields), listing, concept))

    def of(self, pair: Candidate | Pair | Decision, as_of: float = math.inf) -> Standing:
        keys = pair.source_key, pair.target_key
        if keys not in self._listings and keys not in self._decisions:
            return _UNKNOWN
        listed = [(listing, concept) for span, listing, concept in self._listings[keys] if span.covers(pair, as_of)]
        listing, concept = min(listed, key=lambda one: one[0] != State.APPROVED, default=("", None))
        return Standing(listing, concept, [one for span, one in self._decisions[keys] if span.covers(pair, as_of)])


class _Span(NamedTuple):
    """When a row was in force, and for which languages. A changeset that is not published has no number."""

    since: int | None
    until: int | None
    source_language: str
    target_language: str

    def covers(self, pair: Candidate | Pair | Decision, as_of: float) -> bool:
        return (
            self.since is not None
            and self.since <= as_of
            and (self.until is None or as_of < self.until)
            and same_language(self.source_language, pair.source_language)
            and same_language(self.target_language, pair.target_language)
        )


def standings(lexicon: Lexicon, candidates: Sequence[Candidate | Pair | Decision]) -> list[Standing]:
    """One for each candidate, in the same few queries however many there are."""
    return list(map(Standings(lexicon, {candidate.source_key for candidate in candidates}).of, candidates))
