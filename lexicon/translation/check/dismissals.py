"""Findings that a reviewer has dismissed for good."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from django.contrib.auth.models import User

from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.errors import UserError
from lexicon.termbase.history.changesets import actor_name
from lexicon.translation.check.findings import Finding, Report
from lexicon.translation.models import Dismissal

# A longer wording is a whole segment, and is not looked for inside others.
LONGEST_WORDING = 100


def dismiss(lexicon: Lexicon, finding: Finding, *, wording: str = "", actor: User | None) -> Dismissal:
    """Where a finding has no words of the translation, `wording` names those that stand for its source.

    Without any, the dismissal holds for this translated segment alone.
    """
    source, target = compact_key(_source_wording(finding)), compact_key(finding.found or finding.pair.target)
    if not finding.found and wording.strip():
        if compact_key(wording) not in target or len(compact_key(wording)) > LONGEST_WORDING:
            raise UserError(f"Give up to {LONGEST_WORDING} characters that stand in the translation of this segment.")
        target = compact_key(wording)
    details = {"source_length": len(source), "target_length": len(target), "actor_name": actor_name(actor)}
    dismissal, _ = Dismissal.objects.get_or_create(
        lexicon=lexicon,
        kind=finding.kind,
        source_digest=_digest(source),
        target_digest=_digest(target),
        defaults=details,
    )
    return dismissal


def hold_back_dismissed(lexicon: Lexicon, report: Report) -> None:
    """Moves the findings that the lexicon's dismissals cover to `report.dismissed`."""
    by_source: dict[tuple[str, str], list[Dismissal]] = defaultdict(list)
    for one in Dismissal.objects.filter(lexicon=lexicon):
        by_source[one.kind, one.source_digest].append(one)
    # A segment can have thousands of findings.
    wordings = lru_cache(maxsize=LONGEST_WORDING)(_wordings)

    source_digest = lru_cache(maxsize=1)(lambda wording: _digest(compact_key(wording)))

    def covers(dismissal: Dismissal, finding: Finding) -> bool:
        if finding.found:
            return _digest(compact_key(finding.found)) == dismissal.target_digest
        return dismissal.target_digest in wordings(finding.pair.target, dismissal.target_length)

    findings, report.findings = report.findings, []
    for finding in findings:
        likely = by_source.get((finding.kind, source_digest(_source_wording(finding))), ()) if by_source else ()
        if dismissal := next((one for one in likely if covers(one, finding)), None):
            report.dismissed.append((finding, dismissal.pk))
        else:
            report.findings.append(finding)


def forget_wordings(lexicon: Lexicon, sentences: Iterable[str], sparing: Iterable[str] = ()) -> int:
    """For a purge: a digest would let someone confirm a guess. Returns how many dismissals were deleted.

    A wording that is also in one of the `sparing` sentences is no secret.
    """
    owners: dict[tuple[int, str], list[int]] = defaultdict(list)
    for one in Dismissal.objects.filter(lexicon=lexicon):
        for wording in (one.source_length, one.source_digest), (one.target_length, one.target_digest):
            owners[wording].append(one.pk)
    secret = set(owners) - _absent(set(owners), sentences)
    doomed = {pk for wording in _absent(secret, sparing) for pk in owners[wording]}
    return sum(Dismissal.objects.filter(pk__in=batch).delete()[0] for batch in batches(doomed))


def _absent(wordings: set[tuple[int, str]], sentences: Iterable[str]) -> set[tuple[int, str]]:
    """Those of the lengths and digests that none of the sentences has."""
    for sentence in sentences:
        if not (lengths := {length for length, _ in wordings if length}):
            break
        wordings = wordings - {(length, digest) for length in lengths for digest in _wordings(sentence, length)}
    return wordings


def _source_wording(finding: Finding) -> str:
    """A number that the translation added is dismissed for this source alone, and a banned word for any."""
    return finding.source or ("" if finding.entry else finding.pair.source)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _wordings(text: str, length: int) -> set[str]:
    """The digests of the text's stretches of this length."""
    key = compact_key(text)
    if length > LONGEST_WORDING:
        return {_digest(key)} if len(key) == length else set()
    return {_digest(key[start : start + length]) for start in range(len(key) - length + 1)}
