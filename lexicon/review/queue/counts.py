"""Counts of candidates, kept as runs, changesets and assignments change them, so that no page reads every candidate.

A `RunCounts` row counts the candidates as one run left them, against the lexicon as one changeset left it. Neither
ever changes, so the row is moved on by counting only the terms that were touched, as they were and as they are.

Whoever makes a change moves the counts on. Readers check that this has happened, and otherwise do it themselves, so a
writer that dies leaves no wrong number.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery

from lexicon.access.models import Lexicon, Member, Role
from lexicon.batching import BATCH_SIZE, batches
from lexicon.database import Among, exclusive
from lexicon.mining.models import Candidate, Run
from lexicon.review.models import Assignment, RunCounts
from lexicon.review.queue.standing import Standings
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.history.changesets import locked
from lexicon.termbase.models import Changeset, Decision, Revision, State, Term

# The lowest frequency of each band but the first.
BAND_STARTS = (2, 5, 20)
NOBODY = 0

_COLUMNS = ["source_language", "target_language", "source_key", "target_key", "validated", "frequency"]


class Group(NamedTuple):
    """Candidates that count alike. Only those that wait have an `assignee`."""

    validated: bool
    band: int
    waiting: bool = True
    approved: bool = False
    rejected: bool = False
    assignee: int = NOBODY


class Counts:
    """A lexicon's current candidates. Here an assignee is the id of a user, where the stored groups have a member's."""

    def __init__(self) -> None:
        self.groups: list[tuple[int, Group, int]] = []

    def total(self, corpus: int | None = None, assignees: Collection[int] | None = None, **wanted: int) -> int:
        """`wanted` are values of a `Group`'s fields."""
        return sum(
            count
            for its_corpus, group, count in self.groups
            if corpus in (None, its_corpus)
            and (assignees is None or group.assignee in assignees)
            and all(getattr(group, name) == value for name, value in wanted.items())
        )


def counts_of(lexicons: Sequence[Lexicon]) -> Mapping[int, Counts]:
    """By lexicon, in two queries however many there are. Call it outside any transaction."""
    numbers = Changeset.objects.published().filter(lexicon=OuterRef("corpus__lexicon")).order_by("-number")
    runs = _latest_runs(lexicons).annotate(latest=Subquery(numbers.values("number")[:1]))
    while True:
        rows = list(runs.values_list("corpus__lexicon", "corpus", "counts__groups", "counts__changeset", "latest"))
        behind = {pk for pk, _, _, counted, latest in rows if counted != (latest or 0)}
        if not behind:
            break
        for lexicon in lexicons:
            if lexicon.pk in behind:
                catch_up(lexicon)
    # The terms of someone who has left, or no longer reviews, are everyone's.
    users = dict(Member.objects.filter(lexicon__in=lexicons, role__gte=Role.REVIEWER).values_list("pk", "user"))
    found: dict[int, Counts] = defaultdict(Counts)
    for pk, corpus, groups, *_ in rows:
        for group, count in _unpacked(groups).items():
            found[pk].groups.append((corpus, group._replace(assignee=users.get(group.assignee, NOBODY)), count))
    return found


def count_run(run: Run) -> None:
    """Call it when the run has written all its rows, and before it is published: the rows that it replaces then go."""
    lexicon = run.corpus.lexicon
    with _turn(lexicon):
        previous = run.corpus.runs.published().filter(pk__lt=run.pk).order_by("-pk").values("pk")[:1]
        base = None if run.rescores_all else RunCounts.objects.filter(run=Subquery(previous)).first()
        if not base:
            _count_afresh(lexicon, run)
            return
        groups = _unpacked(base.groups)
        groups.update(_count(lexicon, _left_by(run).filter(run=run), base.changeset))
        groups.subtract(_count(lexicon, Candidate.objects.filter(retired_in=run).exclude(run=run), base.changeset))
        _store(run, base.changeset, groups)


def catch_up(lexicon: Lexicon) -> None:
    """Count whatever has not been counted, however long it takes. Reviewers go on meanwhile."""
    with _turn(lexicon):
        for run in _latest_runs([lexicon]):
            RunCounts.objects.filter(run__corpus=run.corpus_id, run__lt=run).delete()
            if not RunCounts.objects.filter(run=run).exists():
                _count_afresh(lexicon, run)
        if latest := lexicon.changesets.published().order_by("-number").first():
            _advance(lexicon, latest)


def count_changeset(changeset: Changeset) -> None:
    """Call it in the transaction that publishes the changeset, which a large one must not hold up."""
    if changeset.size > BATCH_SIZE:
        transaction.on_commit(partial(catch_up, changeset.lexicon))
    else:
        _advance(changeset.lexicon, changeset, most=BATCH_SIZE)


def forget_counts(lexicon: Lexicon) -> None:
    """For a change that neither a run nor a changeset records, such as new rules for keys."""
    with _turn(lexicon):
        RunCounts.objects.filter(run__corpus__lexicon=lexicon).delete()


@contextmanager
def assigning(lexicon: Lexicon) -> Iterator[None]:
    """The transaction in which assignments change. They have no history, so it waits for a long count to end."""
    with _turn(lexicon), locked(lexicon):
        yield


@contextmanager
def recounting(lexicon: Lexicon, keys: Collection[str]) -> Iterator[None]:
    """Within `assigning`, around a change to the assignments of the terms with these keys."""
    kept = _kept(lexicon)
    for number, alike in kept.items():
        _add_terms(lexicon, alike, keys, {number: -1})
    yield
    for number, alike in kept.items():
        _add_terms(lexicon, alike, keys, {number: 1})
        _save(alike, number, number)


class _Kept(NamedTuple):
    run: int
    corpus: int
    groups: Counter[Group]
    stored: list[list[int]]


def _turn(lexicon: Lexicon) -> AbstractContextManager[bool]:
    return exclusive(f"counts:{lexicon.pk}", wait=True)


def _latest_runs(lexicons: Iterable[Lexicon]) -> QuerySet[Run]:
    by_corpus = Run.objects.published().filter(corpus__lexicon__in=lexicons).values("corpus")
    return Run.objects.filter(pk__in=by_corpus.annotate(latest=Max("pk")).values("latest"))


def _left_by(run: Run) -> QuerySet[Candidate]:
    return Candidate.objects.filter(Q(retired_in=None) | Q(retired_in__gt=run), corpus=run.corpus_id, run__lte=run)


def _count_afresh(lexicon: Lexicon, run: Run) -> None:
    number = latest_changeset(lexicon)
    _store(run, number, _count(lexicon, _left_by(run), number))


def _count(lexicon: Lexicon, candidates: QuerySet[Candidate], number: int) -> Counter[Group]:
    groups: Counter[Group] = Counter()
    for rows in batches(candidates.values_list(*_COLUMNS, named=True).iterator()):
        groups.update(map(partial(_grouper(lexicon, rows, number), number), rows))
    return groups


def _grouper(lexicon: Lexicon, rows: list[Any], latest: int) -> Callable[[int, Any], Group]:
    """Gives the group of any of the rows, just after any changeset up to `latest`."""
    keys = {row.source_key for row in rows}
    assigned = Assignment.objects.filter(lexicon=lexicon, source_key__in=keys)
    members = {(code, key): pk for code, key, pk in assigned.values_list("source_language", "source_key", "member")}
    standings = Standings(lexicon, keys if latest else ())

    def group(number: int, row: Any) -> Group:
        standing, band = standings.of(row, number), bisect(BAND_STARTS, row.frequency)
        if standing.listing or standing.decisions:
            return Group(row.validated, band, False, standing.listing == State.APPROVED, bool(standing.refusals))
        return Group(row.validated, band, assignee=members.get((row.source_language, row.source_key), NOBODY))

    return group


def _advance(lexicon: Lexicon, latest: Changeset, most: int | None = None) -> None:
    """Move the counts on to this changeset, except those that are more than `most` entries and verdicts behind."""
    assert latest.number
    for since, kept in _kept(lexicon, changeset__lt=latest.number).items():
        changesets = [latest]
        if since + 1 < latest.number:
            changesets += lexicon.changesets.filter(number__gt=since, number__lt=latest.number).defer("details")
        if most is None or sum(changeset.size for changeset in changesets) <= most:
            _add_terms(lexicon, kept, _touched_keys(changesets), {since: -1, latest.number: 1})
            _save(kept, since, latest.number)


def _touched_keys(changesets: list[Changeset]) -> set[str]:
    keys: set[str] = set()
    for batch in batches(changesets):
        if ids := [one.pk for one in batch if one.decided or one.reopened]:
            keys.update(Decision.history.filter(_touched_by(ids)).values_list("source_key", flat=True))
        if ids := [one.pk for one in batch if one.added or one.changed or one.removed]:
            revisions = Revision.history.filter(_touched_by(ids))
            keys.update(Term.history.filter(revision__in=revisions).values_list("key", flat=True))
    return keys


def _touched_by(changesets: list[int]) -> Q:
    return Q(Among("changeset", changesets)) | Q(Among("replaced_by", changesets), replaced_by__isnull=False)


def _add_terms(lexicon: Lexicon, kept: list[_Kept], keys: Iterable[str], signs: dict[int, int]) -> None:
    """Add or subtract the candidates of these terms, as they stood after each changeset in `signs`."""
    for batch in batches(keys):
        candidates = Candidate.objects.filter(lexicon=lexicon, source_key__in=batch)
        rows = list(candidates.values_list(*_COLUMNS, "corpus", "run", "retired_in", named=True))
        group = _grouper(lexicon, rows, max(signs))
        for row, one in product(rows, kept):
            if row.corpus == one.corpus and row.run <= one.run < (row.retired_in or one.run + 1):
                for number, sign in signs.items():
                    one.groups[group(number, row)] += sign


def _kept(lexicon: Lexicon, **conditions: int) -> dict[int, list[_Kept]]:
    """By the changeset that they have reached, which is nearly always the same."""
    rows = RunCounts.objects.filter(run__corpus__lexicon=lexicon, **conditions)
    found = defaultdict(list)
    for number, run, corpus, groups in rows.values_list("changeset", "run", "run__corpus", "groups"):
        found[number].append(_Kept(run, corpus, _unpacked(groups), groups))
    return found


def _store(run: Run, number: int, groups: Counter[Group]) -> None:
    RunCounts.objects.update_or_create(run=run, defaults={"changeset": number, "groups": _packed(groups)})


def _save(kept: list[_Kept], since: int, number: int) -> None:
    """A row that someone else has moved on meanwhile is right as they left it."""
    rows, unchanged = RunCounts.objects.filter(changeset=since), []
    for one in kept:
        if (groups := _packed(one.groups)) == one.stored:
            unchanged.append(one.run)
        else:
            rows.filter(run=one.run).update(changeset=number, groups=groups)
    if unchanged:
        rows.filter(run__in=unchanged).update(changeset=number)


def _packed(groups: Counter[Group]) -> list[list[int]]:
    # A count is negative where it makes up for one of a member who has left.
    return sorted([*group, count] for group, count in groups.items() if count)


def _unpacked(stored: list[list[Any]]) -> Counter[Group]:
    return Counter({Group(*group): count for *group, count in stored})
