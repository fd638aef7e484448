"""Telling curators when new patents turn against an approved entry. The entry itself is never touched."""

from collections import defaultdict
from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.mining.models import Candidate, PastCandidate, Run
from lexicon.review.models import Flag
from lexicon.review.queue.standing import Conditions, standings
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.entries.reading import entries_with_keys, latest_changeset
from lexicon.termbase.history.changesets import actor_name
from lexicon.termbase.keys import identity_key
from lexicon.termbase.models import State

# One sentence is an accident, and a slim lead in one week's documents is noise.
_FEWEST_IN_CORPUS = 2
_FEWEST_IN_NEW = 3
_LEAD_IN_NEW = 2
_GROWTH_AFTER_DISMISSAL = 2


def raise_flags(run: Run) -> int:
    """Look at the terms that a published run scored, and return how many flags that raised. It is safe to repeat."""
    corpus = run.corpus
    if not latest_changeset(corpus.lexicon):
        return 0
    validated = Candidate.objects.current().filter(lexicon=corpus.lexicon, corpus=corpus, validated=True)
    supported = validated.filter(source_key=OuterRef("source_key"), target_key=OuterRef("target_key"))
    Flag.objects.filter(~Exists(supported), corpus=corpus).delete()
    disputed = validated.filter(Conditions(corpus.lexicon).disagreeing(), run=run, frequency__gte=_FEWEST_IN_CORPUS)
    keys = sorted(set(disputed.values_list("source_key", flat=True)))
    return sum(_record(flag) for batch in batches(keys) for flag in _flags_for(run, batch))


def open_flags(lexicon: Lexicon) -> QuerySet[Flag]:
    """A flag also ends when the lexicon comes to allow the rival, or no longer translates the term."""
    return Flag.objects.filter(Conditions(lexicon).disagreeing(), lexicon=lexicon, dismissed_at=None)


def dismiss_flag(flag: Flag, *, actor: User | None, note: str = "") -> None:
    """Keep the entry as it is. The flag returns only if the rival's frequency doubles."""
    changes = {
        "dismissed_at": timezone.now(),
        "dismissed_by": actor_name(actor),
        "note": clean_text(note, "A note", 500),
    }
    Flag.objects.filter(pk=flag.pk, dismissed_at=None).update(**changes)


def _flags_for(run: Run, keys: list[str]) -> Iterator[Flag]:
    lexicon, source_language, target_language = (
        run.corpus.lexicon,
        run.corpus.source_language,
        run.corpus.target_language,
    )
    candidates = list(Candidate.objects.current().filter(lexicon=lexicon, corpus=run.corpus, source_key__in=keys))
    approved, rivals = defaultdict(list), defaultdict(list)
    for candidate, standing in zip(candidates, standings(lexicon, candidates), strict=True):
        if standing.listing == State.APPROVED:
            approved[candidate.source_key].append((candidate, standing.concept_id))
        elif candidate.validated and not any(not decision.field for decision in standing.refusals):
            rivals[candidate.source_key].append(candidate)
    concepts: dict[str, int] = {}
    for entry in entries_with_keys(lexicon, source_language, keys):
        if entry.id and any(term.state == State.APPROVED for term in entry.terms_in(target_language)):
            for term in entry.terms_in(source_language):
                concepts.setdefault(identity_key(term.text, term.language), entry.id)
    before = _frequencies_before(run, keys)

    def gain(candidate: Candidate) -> int:
        return max(0, candidate.frequency - before.get((candidate.source_key, candidate.target_key), 0))

    for key in keys:
        held = sum(candidate.frequency for candidate, _ in approved[key])
        gained = sum(gain(candidate) for candidate, _ in approved[key])
        _, concept = max(approved[key], key=lambda one: one[0].frequency, default=(None, None))
        for rival in rivals[key] if key in concepts else ():
            if gain(rival) and rival.frequency >= max(held + 1, _FEWEST_IN_CORPUS):
                kind, counts = Flag.Kind.OVERTAKEN, (rival.frequency, held)
            elif gain(rival) >= max(_LEAD_IN_NEW * gained, _FEWEST_IN_NEW):
                kind, counts = Flag.Kind.TURNING, (gain(rival), gained)
            else:
                continue
            yield Flag(
                lexicon=lexicon,
                corpus=run.corpus,
                run=run,
                concept_id=concept or concepts[key],
                kind=kind,
                source_language=source_language,
                target_language=target_language,
                source=rival.source,
                target=rival.target,
                source_key=key,
                target_key=rival.target_key,
                frequency=rival.frequency,
                rival_count=counts[0],
                approved_count=counts[1],
            )


def _frequencies_before(run: Run, keys: list[str]) -> dict[tuple[str, str], int]:
    """What earlier runs last said of each pair, whether or not their rows have been archived yet."""
    terms = {"lexicon": run.corpus.lexicon_id, "source_key__in": keys}
    columns = ["source_key", "target_key", "frequency"]
    archived = PastCandidate.objects.filter(**terms, run__corpus=run.corpus, run__lt=run).order_by("run")
    retired = Candidate.objects.filter(**terms, retired_in=run)
    rows = [*archived.values_list(*columns), *retired.values_list(*columns)]
    return {(source, target): frequency for source, target, frequency in rows}


def _record(flag: Flag) -> bool:
    same = Flag.objects.filter(
        lexicon=flag.lexicon, corpus=flag.corpus, source_key=flag.source_key, target_key=flag.target_key
    ).first()
    if same and same.dismissed_at and flag.frequency < _GROWTH_AFTER_DISMISSAL * same.frequency:
        return False
    flag.pk = same.pk if same else None
    flag.save()
    return not same or bool(same.dismissed_at)
