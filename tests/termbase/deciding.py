"""One verdict at a time, on pairs that need not have been mined."""

from lexicon.termbase.decisions.effects import Pair, Relation, RivalFound  # noqa: F401
from lexicon.termbase.decisions.precedence import AlreadyDecided  # noqa: F401
from lexicon.termbase.decisions.recording import decide, decisions_on, reopen  # noqa: F401


def accept(lexicon, pair, **options):
    return decide(lexicon, [pair], "accepted", **options).changeset


def reject(lexicon, pair, **options):
    return decide(lexicon, [pair], "rejected", **options).changeset


def correct(lexicon, pair, corrected, **options):
    return decide(lexicon, [pair], "corrected", corrected=corrected, **options).changeset


def decide_all(lexicon, pairs, verdict, **options):
    return decide(lexicon, pairs, verdict, in_bulk=True, **options)
