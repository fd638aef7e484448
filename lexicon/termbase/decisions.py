"""Reviewers' verdicts on pairs, and what they put into the lexicon. Each call is one changeset, which can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.termbase.drafts import Draft, Kind, locked, without_races
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Verdict
from lexicon.termbase.rulings import AlreadyDecided, Pair, Relation, RivalFound, Rulings

__all__ = [
    "AlreadyDecided",
    "BulkDecision",
    "Pair",
    "Relation",
    "RivalFound",
    "accept",
    "correct",
    "decide_all",
    "decisions_on",
    "reject",
    "reopen",
]


@dataclass
class BulkDecision:
    decided: list[Pair] = field(default_factory=list)
    skipped: list[tuple[Pair, str]] = field(default_factory=list)
    changeset: Changeset | None = None


def accept(
    lexicon: Lexicon,
    pair: Pair,
    *,
    actor: User | None,
    field: str = "",
    relation: str | None = None,
    concept: int | None = None,
    reason: str = "",
    origin: str = "",
) -> Changeset:
    """Put the pair into the lexicon.

    Where the source term has another translation already, this raises RivalFound until `relation` says what the new
    one is. A synonym joins the entry `concept`, which may be left out if there is only one.
    """
    return _decide(
        lexicon, Kind.ACCEPT, [pair], actor, field, reason, origin, lambda r: r.accept(pair, relation, concept)
    )


def reject(
    lexicon: Lexicon, pair: Pair, *, actor: User | None, reason: str = "", field: str = "", origin: str = ""
) -> Changeset:
    return _decide(lexicon, Kind.REJECT, [pair], actor, field, reason, origin, lambda rulings: rulings.reject(pair))


def correct(
    lexicon: Lexicon,
    pair: Pair,
    corrected: Pair,
    *,
    actor: User | None,
    field: str = "",
    relation: str | None = None,
    concept: int | None = None,
    reason: str = "",
    origin: str = "",
) -> Changeset:
    """Accept `corrected` in place of the pair, which does not come back."""

    def rule(rulings: Rulings) -> None:
        rulings.correct(pair, corrected, relation, concept)

    return _decide(lexicon, Kind.CORRECT, [pair, corrected], actor, field, reason, origin, rule)


def reopen(lexicon: Lexicon, decision: Decision, *, actor: User | None, reason: str = "") -> Changeset:
    """Take a verdict back, so that the pair is open to review again. Entries stay as they are."""
    if decision.lexicon_id != lexicon.pk:
        raise UserError("That decision belongs to another lexicon.")
    with locked(lexicon), Draft(lexicon, Kind.REOPEN, actor=actor, reason=reason) as draft:
        draft.retract([decision])
        changeset = draft.publish()
    assert changeset
    return changeset


def decide_all(
    lexicon: Lexicon,
    pairs: Sequence[Pair],
    verdict: str,
    *,
    actor: User | None,
    field: str = "",
    relation: str | None = None,
    reason: str = "",
    origin: str = "",
    dry_run: bool = False,
) -> BulkDecision:
    """Accept or reject many pairs as one changeset. Give the best first: it becomes the preferred translation.

    Pairs that are decided already are skipped, and so are rivals, unless `relation` says what they are.
    """
    if verdict not in (Verdict.ACCEPTED, Verdict.REJECTED):
        raise UserError("Pairs can only be accepted or rejected in bulk.")

    def work() -> BulkDecision:
        result = BulkDecision()
        rulings = Rulings(lexicon, pairs, actor, field, reason)
        for pair in pairs:
            try:
                if verdict == Verdict.ACCEPTED:
                    rulings.accept(pair, relation, None)
                else:
                    rulings.reject(pair)
            except UserError as error:
                result.skipped.append((pair, str(error)))
            else:
                result.decided.append(pair)
        if not dry_run:
            result.changeset = rulings.write(Kind.BULK_DECISION, origin)
        return result

    return work() if dry_run else without_races(lexicon, len(pairs), work)


def decisions_on(lexicon: Lexicon, source: str, source_language: str) -> list[Decision]:
    """The verdicts in force on any translation of a term, oldest first."""
    decisions = Decision.objects.filter(lexicon=lexicon, source_key=identity_key(source, source_language))
    found = decisions.select_related("actor", "changeset")
    return sorted((d for d in found if same_language(d.source_language, source_language)), key=lambda d: d.pk)


def _decide(
    lexicon: Lexicon,
    kind: str,
    pairs: list[Pair],
    actor: User | None,
    field: str,
    reason: str,
    origin: str,
    rule: Callable[[Rulings], None],
) -> Changeset:
    with locked(lexicon):
        rulings = Rulings(lexicon, pairs, actor, field, reason)
        rule(rulings)
        changeset = rulings.write(kind, origin)
    assert changeset
    return changeset
