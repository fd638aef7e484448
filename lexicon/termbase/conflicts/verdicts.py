"""Verdicts that disagree on one pair. They arise when new rules for keys make two spellings one term."""

from collections import defaultdict

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q

from lexicon.access.models import Lexicon
from lexicon.messages import message
from lexicon.termbase.history.changesets import ChangesetWriter, Kind, Stale, locked
from lexicon.termbase.models import Changeset, Decision, Verdict


def colliding_verdicts(lexicon: Lexicon) -> list[list[Decision]]:
    same = {
        name: OuterRef(name) for name in ["source_language", "target_language", "source_key", "target_key", "field"]
    }
    decisions = Decision.objects.filter(lexicon=lexicon)
    accepted = Q(verdict=Verdict.ACCEPTED)
    opposed = (accepted & Exists(decisions.filter(~accepted, **same))) | (
        ~accepted & Exists(decisions.filter(accepted, **same))
    )
    groups = defaultdict(list)
    for decision in decisions.filter(opposed).select_related("actor").order_by("pk"):
        groups[decision.pair_key, decision.field].append(decision)
    return list(groups.values())


def keep_verdict(lexicon: Lexicon, decision: Decision, *, actor: User | None) -> Changeset:
    """Settle a collision by taking back the verdicts that disagree with this one."""
    with (
        locked(lexicon),
        ChangesetWriter(lexicon, Kind.REOPEN, actor=actor, reason=message("Settled colliding verdicts")) as writer,
    ):
        for group in colliding_verdicts(lexicon):
            if decision in group:
                writer.retract(other for other in group if other.verdict != decision.verdict)
        if not (changeset := writer.publish()):
            raise Stale(message("Someone else has settled these verdicts in the meantime."))
        return changeset
