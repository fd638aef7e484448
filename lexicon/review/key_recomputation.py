"""New rules for keys, applied to the termbase, to the candidates and to what people have added around them.

Without this a decision would no longer find its candidate, and a rejected pair would come back as new.
"""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy

from django.db import transaction

from extraction import languages
from extraction.languages import identity_key
from lexicon.access.models import Lexicon
from lexicon.corpora.models import Corpus
from lexicon.mining.models import Candidate, Change, PastCandidate
from lexicon.review.models import Assignment, Comment, Flag
from lexicon.review.queue.counts import catch_up, forget_counts
from lexicon.termbase.entries.pronunciation import derive_readings
from lexicon.termbase.keys import recompute_keys as recompute_termbase_keys
from lexicon.termbase.models import Term

# The new keys of each term whose key has changed, by its language and its old key. One term may become several.
_Moves = defaultdict[tuple[str, str], set[str]]


def recompute_keys() -> int:
    """Returns the number of rows that were changed."""
    # First, while the terms' versions still tell which are out of date.
    derive_readings(Term.history.exclude(key_version=languages.KEY_VERSION))
    # Also before, so that an interruption leaves no counts by the old keys.
    for lexicon in Lexicon.objects.all():
        forget_counts(lexicon)
    changed = recompute_termbase_keys()
    for lexicon in Lexicon.objects.all():
        # An assignment has no text, and only the old keys of the candidates lead to its new one.
        with transaction.atomic():
            moves: _Moves = defaultdict(set)
            changed += sum(_candidates(corpus, moves) + _flags(corpus) for corpus in lexicon.corpora.all())
            changed += _assignments(lexicon, moves) + _comments(lexicon)
        forget_counts(lexicon)
        catch_up(lexicon)
    return changed


def _candidates(corpus: Corpus, moves: _Moves) -> int:
    candidates = Candidate.objects.filter(corpus=corpus)
    stale = list(_stale(corpus))
    for pk, old, new in stale:
        candidates.filter(pk=pk).update(**new, settled=False)
        PastCandidate.objects.filter(lexicon=corpus.lexicon_id, run__corpus=corpus, **old).update(**new)
        if old["source_key"] != new["source_key"]:
            moves[corpus.source_language, old["source_key"]].add(new["source_key"])
    if stale:
        for change in Change.objects.filter(run__corpus=corpus):
            new = _keys(corpus, change.source, change.target)
            if (change.source_key, change.target_key) != tuple(new.values()):
                Change.objects.filter(pk=change.pk).update(**new)
        # The word links name terms by hashes of the old keys, so the next run has to rebuild them.
        Corpus.objects.filter(pk=corpus.pk).update(tokeniser_version=0)
    return len(stale)


def _stale(corpus: Corpus) -> Iterator[tuple[int, dict[str, str], dict[str, str]]]:
    rows = Candidate.objects.filter(corpus=corpus).values_list("pk", "source", "target", "source_key", "target_key")
    for pk, source, target, source_key, target_key in rows.iterator():
        old = {"source_key": source_key, "target_key": target_key}
        if (new := _keys(corpus, source, target)) != old:
            yield pk, old, new


def _keys(corpus: Corpus, source: str, target: str) -> dict[str, str]:
    return {
        "source_key": identity_key(source, corpus.source_language),
        "target_key": identity_key(target, corpus.target_language),
    }


def _flags(corpus: Corpus) -> int:
    """Of two flags that are now about one pair, the dismissed one stays: it holds a curator's answer."""
    groups = defaultdict(list)
    for flag in Flag.objects.filter(corpus=corpus).order_by("pk"):
        groups[tuple(_keys(corpus, flag.source, flag.target).values())].append(flag)
    moved = {keys: flags for keys, flags in groups.items() if any((f.source_key, f.target_key) != keys for f in flags)}
    # All leave before any returns, since one may take the keys that another has had.
    for flags in moved.values():
        Flag.objects.filter(pk__in=[flag.pk for flag in flags]).delete()
    for keys, flags in moved.items():
        kept = min(flags, key=lambda flag: flag.dismissed_at is None)
        kept.source_key, kept.target_key = keys
        kept.save()
    return sum(map(len, moved.values()))


def _assignments(lexicon: Lexicon, moves: _Moves) -> int:
    """A term that joins another goes to whoever has that one. The parts of one that is split stay with its assignee."""
    moved = [
        one for one in Assignment.objects.filter(lexicon=lexicon) if (one.source_language, one.source_key) in moves
    ]
    candidates = Candidate.objects.filter(corpus__lexicon=lexicon)
    fresh = []
    for assignment in moved:
        language, old = assignment.source_language, assignment.source_key
        if not candidates.filter(corpus__source_language=language, source_key=old).exists():
            Assignment.objects.filter(pk=assignment.pk).delete()
        for key in sorted(moves[language, old]):
            fresh.append(copy(assignment))
            fresh[-1].pk, fresh[-1].source_key = None, key
    Assignment.objects.bulk_create(fresh, ignore_conflicts=True)
    return len(moved)


def _comments(lexicon: Lexicon) -> int:
    comments = Comment.objects.filter(lexicon=lexicon)
    rows = list(comments.values_list("pk", "source", "source_language", "source_key"))
    fresh = {pk: new for pk, source, language, old in rows if (new := identity_key(source, language)) != old}
    return sum(comments.filter(pk=pk).update(source_key=key) for pk, key in fresh.items())
