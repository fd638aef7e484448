"""Deciding mined pairs. The review screen, bulk decisions and the API all come here."""

from collections.abc import Sequence
from typing import Any

from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.messages import Text, listed, message
from lexicon.mining.models import Candidate, Run
from lexicon.review.pairs import examples_of
from lexicon.termbase.decisions import recording
from lexicon.termbase.decisions.effects import Pair
from lexicon.termbase.entries.contexts import Context
from lexicon.termbase.models import Verdict

_CITED = 2


def decide(
    lexicon: Lexicon, candidates: Sequence[Candidate], verdict: str, source: str = "", target: str = "", **options: Any
) -> recording.Outcome:
    """`source` and `target` are the terms of a correction. `options` are those of `recording.decide`."""
    if verdict == Verdict.REJECTED and not options.get("reason", "").strip():
        raise UserError(message("A rejection needs a reason."))
    if (field := options.get("field")) and not lexicon.subject_fields.filter(name=field).exists():
        raise UserError(message("There is no subject field named %(name)s.", name=field))
    pairs = pairs_of(candidates)
    if verdict == Verdict.CORRECTED or source or target:
        options["corrected"] = _corrected_pair(pairs[0], source or pairs[0].source, target or pairs[0].target)
    return recording.decide(lexicon, pairs, verdict, origin=_origin_of(candidates), **options)


def pairs_of(candidates: Sequence[Candidate]) -> list[Pair]:
    """What `termbase.decisions` takes: with sentences for the entry to cite."""
    return [
        Pair(
            candidate.source_language,
            candidate.target_language,
            candidate.source,
            candidate.target,
            tuple(Context(one.source, one.source_number, origin=one.source_document) for one in examples),
            tuple(Context(one.target, one.target_number, origin=one.target_document) for one in examples),
            candidate.score,
            {
                "corpus": candidate.corpus_id,
                "run": candidate.run_id,
                "validated": candidate.validated,
                "frequency": candidate.frequency,
            },
        )
        for candidate, examples in zip(candidates, examples_of(candidates, _CITED), strict=True)
    ]


def _corrected_pair(pair: Pair, source: str, target: str) -> Pair:
    """It has no score, as the validator never saw it, and cites only sentences that hold the corrected term."""
    return Pair(
        pair.source_language,
        pair.target_language,
        source,
        target,
        tuple(context for context in pair.source_contexts if source.casefold() in context.text.casefold()),
        tuple(context for context in pair.target_contexts if target.casefold() in context.text.casefold()),
    )


def _origin_of(candidates: Sequence[Candidate]) -> Text:
    """The runs that these came from, as an entry's history names them."""
    runs = Run.objects.filter(pk__in={candidate.run_id for candidate in candidates}).order_by("pk")
    named = runs.values_list("pk", "corpus__name")[:10]
    parts = [message("Run %(run)s of %(corpus)s", run=str(pk), corpus=corpus) for pk, corpus in named]
    return listed(parts) if len(parts) > 1 else parts[0] if parts else ""
