"""Reviewers' verdicts on pairs, and what they put into the lexicon. Each call is one changeset, which can be undone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db.models import QuerySet

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.messages import Text, message
from lexicon.termbase.decisions.effects import Pair, VerdictEffects
from lexicon.termbase.decisions.precedence import Precedence
from lexicon.termbase.history.changesets import ChangesetWriter, Kind, locked, without_races
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import Changeset, Decision, Verdict

_KINDS = {Verdict.ACCEPTED: Kind.ACCEPT, Verdict.REJECTED: Kind.REJECT, Verdict.CORRECTED: Kind.CORRECT}


@dataclass
class Outcome:
    decided: list[Pair] = field(default_factory=list)
    skipped: dict[int, Text] = field(default_factory=dict)  # The reasons, by the pairs' positions.
    earlier: list[Decision] = field(default_factory=list)  # The verdicts that the decided pairs had.
    changeset: Changeset | None = None


def decide(
    lexicon: Lexicon,
    pairs: Sequence[Pair],
    verdict: str,
    *,
    actor: User | None,
    corrected: Pair | None = None,
    field: str = "",
    relation: str | None = None,
    concept: int | None = None,
    seen: Collection[int] | None = None,
    on_conflict: str | None = None,
    reason: str = "",
    origin: Text = "",
    in_bulk: bool = False,
    dry_run: bool = False,
) -> Outcome:
    """Give the best pair first: it becomes the preferred translation. `corrected` is accepted in a pair's place.

    A rival of a known translation needs `relation`. A synonym joins the entry `concept`, if there are several.
    `seen` and `on_conflict` are those of `Precedence`. A pair that cannot be decided raises, or in bulk is skipped.
    """

    def work() -> Outcome:
        outcome, precedence = Outcome(), Precedence(None if seen is None else set(seen), on_conflict)
        effects = VerdictEffects(lexicon, [*pairs, *filter(None, [corrected])], actor, field, reason, precedence)
        for number, pair in enumerate(pairs):
            try:
                earlier = effects.verdicts_on(pair)
                if corrected:
                    effects.correct(pair, corrected, relation, concept)
                elif verdict == Verdict.ACCEPTED:
                    effects.accept(pair, relation, concept)
                else:
                    effects.reject(pair)
                outcome.decided.append(corrected or pair)
                outcome.earlier += earlier
            except UserError as error:
                if not in_bulk:
                    raise
                outcome.skipped[number] = error.text
        if not dry_run:
            outcome.changeset = effects.write(Kind.BULK_DECISION if in_bulk else _KINDS[Verdict(verdict)], origin)
        return outcome

    if (verdict == Verdict.CORRECTED) != bool(corrected):
        raise UserError(message("Other terms go with the verdict `corrected`, which is for one pair at a time."))
    return work() if dry_run else without_races(lexicon, len(pairs), work)


def reopen(lexicon: Lexicon, decision: Decision, *, actor: User | None, reason: str = "") -> Changeset:
    """Take a verdict back, so that the pair is open to review again. Entries stay as they are."""
    if decision.lexicon_id != lexicon.pk:
        raise UserError(message("That decision belongs to another lexicon."))
    with locked(lexicon), ChangesetWriter(lexicon, Kind.REOPEN, actor=actor, reason=reason) as writer:
        writer.retract([decision])
        changeset = writer.publish()
    assert changeset
    return changeset


def verdicts_in_force(lexicon: Lexicon) -> QuerySet[Decision]:
    """Newest first."""
    return Decision.objects.filter(lexicon=lexicon).select_related("changeset").defer("evidence").order_by("-pk")


def decisions_on(lexicon: Lexicon, source: str, source_language: str) -> list[Decision]:
    """The verdicts in force on any translation of a term, oldest first."""
    decisions = Decision.objects.filter(lexicon=lexicon, source_key=identity_key(source, source_language))
    found = decisions.select_related("actor", "changeset")
    return sorted((d for d in found if same_language(d.source_language, source_language)), key=lambda d: d.pk)
