"""Telling curators when new patents turn against an approved entry. The entry itself is never touched.

A flag's row records what the documents say. Whether it is open also depends on the validator, the verdicts and the
entries, which `open_flags` reads afresh. So a flag returns, with its note, when a switch or a verdict is taken back.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.messages import message
from lexicon.mining.models import Candidate, PastCandidate, Run
from lexicon.review.models import Flag
from lexicon.review.queue.standing import Conditions, standings
from lexicon.termbase.entries.entry import Entry, clean_text
from lexicon.termbase.entries.reading import entries_with_keys, latest_changeset
from lexicon.termbase.history.changesets import Stale, actor_name
from lexicon.termbase.keys import identity_key
from lexicon.termbase.labels import person
from lexicon.termbase.models import State, Verdict

# One sentence is an accident, and a slim lead in one week's documents is noise.
_FEWEST_IN_CORPUS = 2
_FEWEST_IN_NEW = 3
_LEAD_IN_NEW = 2
_GROWTH_AFTER_DISMISSAL = 2
_COUNTS = ["frequency", "rival_count", "approved_count"]


def raise_flags(run: Run) -> int:
    """Look at the terms that a published run scored, and return how many flags that opened. It is safe to repeat."""
    corpus, lexicon = run.corpus, run.corpus.lexicon
    if not latest_changeset(lexicon):
        return 0
    flags = Flag.objects.filter(lexicon=lexicon, corpus=corpus)
    gone = flags.filter(~Exists(_rival()))
    # A rival that another validator merely leaves out may come back. One whose text was withdrawn must leave no trace.
    (gone if run.pairs_removed or run.rebuild else gone.filter(run__validator_digest=run.validator_digest)).delete()
    scored = Candidate.objects.current().filter(lexicon=lexicon, corpus=corpus, run=run)
    disputed = scored.filter(Conditions(lexicon).disagreeing(), frequency__gte=_FEWEST_IN_CORPUS)
    flagged = flags.filter(Exists(scored.filter(source_key=OuterRef("source_key"))))
    keys = sorted({*disputed.values_list("source_key", flat=True), *flagged.values_list("source_key", flat=True)})
    raised = {flag.pk for batch in batches(keys) for flag in _update(run, batch)}
    return len(raised.intersection(open_flags(lexicon).values_list("pk", flat=True))) if raised else 0


def open_flags(*lexicons: Lexicon) -> QuerySet[Flag]:
    """Those whose rival is validated, and neither allowed by the lexicon nor rejected for every field."""
    conditions = Conditions(*lexicons)
    rejected = conditions.decided("", verdicts=[Verdict.REJECTED, Verdict.CORRECTED])
    validated = Exists(_rival().filter(validated=True))
    return Flag.objects.filter(validated, conditions.disagreeing(), ~rejected, lexicon__in=lexicons, dismissed_at=None)


def flagged_entries(lexicon: Lexicon, flags: Sequence[Flag]) -> list[Entry | None]:
    """Each flag's entry. It follows the term, which a merge or a split may have moved."""
    translating = {
        languages: _translating(lexicon, *languages, [flag.source_key for flag in flags])
        for languages in {(flag.source_language, flag.target_language) for flag in flags}
    }

    def entry_of(flag: Flag) -> Entry | None:
        entries = translating[flag.source_language, flag.target_language][flag.source_key]
        return min(entries, key=lambda entry: entry.id != flag.concept_id, default=None)

    return list(map(entry_of, flags))


def flags_on(lexicon: Lexicon, entry: Entry) -> list[Flag]:
    keys = {identity_key(term.text, term.language) for term in entry.terms}
    flags = list(open_flags(lexicon).filter(source_key__in=keys))
    return [
        flag for flag, its in zip(flags, flagged_entries(lexicon, flags), strict=True) if its and its.id == entry.id
    ]


def dismiss_flag(flag: Flag, *, actor: User | None, note: str = "") -> None:
    """Keep the entry as it is. The flag returns only if the rival's frequency doubles."""
    changes = {
        "dismissed_at": timezone.now(),
        "dismissed_by": actor_name(actor),
        "note": clean_text(note, message("A note"), 500),
    }
    same = Flag.objects.filter(pk=flag.pk)
    if not same.filter(dismissed_at=None).update(**changes):
        if name := same.values_list("dismissed_by", flat=True).first():
            raise Stale(
                message("%(name)s has already dismissed the flag on %(source)s.", name=person(name), source=flag.source)
            )
        raise Stale(message("A new run has ended the flag on %(source)s.", source=flag.source))


def _rival() -> QuerySet[Candidate]:
    same = {name: OuterRef(name) for name in ("lexicon", "corpus", "source_key", "target_key")}
    return Candidate.objects.current().filter(**same)


def _translating(
    lexicon: Lexicon, source_language: str, target_language: str, keys: list[str]
) -> dict[str, list[Entry]]:
    """By source key, the entries that have an approved translation."""
    found = defaultdict(list)
    for entry in entries_with_keys(lexicon, source_language, keys):
        if any(term.state == State.APPROVED for term in entry.terms_in(target_language)):
            for term in entry.terms_in(source_language):
                found[identity_key(term.text, term.language)].append(entry)
    return found


def _update(run: Run, keys: list[str]) -> Iterator[Flag]:
    """Bring these terms' flags up to date, and give those that are new or have returned."""
    corpus, lexicon = run.corpus, run.corpus.lexicon
    candidates = list(Candidate.objects.current().filter(lexicon=lexicon, corpus=corpus, source_key__in=keys))
    approved, rivals = defaultdict(list), defaultdict(list)
    for candidate, standing in zip(candidates, standings(lexicon, candidates), strict=True):
        if standing.listing == State.APPROVED:
            approved[candidate.source_key].append((candidate, standing.concept_id))
        else:
            rivals[candidate.source_key].append(candidate)
    entries = _translating(lexicon, corpus.source_language, corpus.target_language, keys)
    flags = Flag.objects.filter(lexicon=lexicon, corpus=corpus, source_key__in=keys)
    known = {(flag.source_key, flag.target_key): flag for flag in flags}
    before = _frequencies_before(run, keys)
    # Another validator may bring up a rival that was there all along. That is no news from new documents.
    has_news = bool(run.pairs_added) or not run.rescores_all

    def gain(candidate: Candidate) -> int:
        return max(0, candidate.frequency - before.get((candidate.source_key, candidate.target_key), 0))

    for key in filter(entries.get, keys):
        held = sum(candidate.frequency for candidate, _ in approved[key])
        gained = sum(gain(candidate) for candidate, _ in approved[key])
        _, concept = max(approved[key], key=lambda one: one[0].frequency, default=(None, entries[key][0].id))
        assert concept
        for rival in rivals[key]:
            old = known.get((key, rival.target_key))
            if gain(rival) and _leads(Flag.Kind.OVERTAKEN, rival.frequency, held):
                kind, counts = Flag.Kind.OVERTAKEN, (rival.frequency, held)
            elif has_news and _leads(Flag.Kind.TURNING, gain(rival), gained):
                kind, counts = Flag.Kind.TURNING, (gain(rival), gained)
            else:
                if old and not old.dismissed_at:
                    _recount(old, rival, held)
                continue
            if old and old.dismissed_at and rival.frequency < _GROWTH_AFTER_DISMISSAL * old.frequency:
                continue
            flag = Flag(
                pk=old.pk if old else None,
                lexicon=lexicon,
                corpus=corpus,
                run=run,
                concept_id=concept,
                kind=kind,
                source_language=corpus.source_language,
                target_language=corpus.target_language,
                source=rival.source,
                target=rival.target,
                source_key=key,
                target_key=rival.target_key,
                frequency=rival.frequency,
                rival_count=counts[0],
                approved_count=counts[1],
            )
            if old and not old.dismissed_at:
                # Not the whole row: a curator may be dismissing it now.
                flag.save(update_fields=["run", "concept", "kind", "raised_at", *_COUNTS])
                continue
            flag.dismissed_by, flag.note = (old.dismissed_by, old.note) if old else ("", "")
            flag.save()
            yield flag


def _leads(kind: str, rival_count: int, approved_count: int) -> bool:
    if kind == Flag.Kind.OVERTAKEN:
        return rival_count >= max(approved_count + 1, _FEWEST_IN_CORPUS)
    return rival_count >= max(_LEAD_IN_NEW * approved_count, _FEWEST_IN_NEW)


def _recount(flag: Flag, rival: Candidate, held: int) -> None:
    """Withdrawals and later documents can take a rival's lead away."""
    if flag.kind == Flag.Kind.OVERTAKEN:
        flag.rival_count, flag.approved_count = rival.frequency, held
    else:
        flag.rival_count -= max(0, flag.frequency - rival.frequency)
    flag.frequency = rival.frequency
    if _leads(flag.kind, flag.rival_count, flag.approved_count):
        flag.save(update_fields=_COUNTS)
    else:
        Flag.objects.filter(pk=flag.pk, dismissed_at=None).delete()


def _frequencies_before(run: Run, keys: list[str]) -> dict[tuple[str, str], int]:
    """What earlier runs last said of each pair, whether or not their rows have been archived yet."""
    terms = {"lexicon": run.corpus.lexicon_id, "source_key__in": keys}
    columns = ["source_key", "target_key", "frequency"]
    archived = PastCandidate.objects.filter(**terms, run__corpus=run.corpus, run__lt=run).order_by("run")
    retired = Candidate.objects.filter(**terms, retired_in=run)
    rows = [*archived.values_list(*columns), *retired.values_list(*columns)]
    return {(source, target): frequency for source, target, frequency in rows}
