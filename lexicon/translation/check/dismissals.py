"""Findings that a reviewer has dismissed for good."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from django.contrib.auth.models import User

from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.corpora.fingerprints import Fingerprints, Hashes
from lexicon.errors import UserError
from lexicon.messages import message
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
            raise UserError(
                message(
                    "Give up to %(limit)s characters that stand in the translation of this segment.",
                    limit=LONGEST_WORDING,
                )
            )
        target = compact_key(wording)
    details = {"source_length": len(source), "target_length": len(target), "actor_name": actor_name(actor)}
    details["passages"] = Fingerprints.of([finding.pair.source, finding.pair.target]).hashes.tobytes()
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


def dismissals_from(
    lexicon: Lexicon, sentences: Iterable[str], shared: Callable[[Hashes], Hashes], sparing: Iterable[str] = ()
) -> dict[int, bool]:
    """For a purge, since a digest would let someone confirm a guess: each dismissal that holds any of a document.

    `shared` picks the document's passages, which also serves once its `sentences` have gone. The value says whether a
    wording is secret, being in none of the `sparing` sentences. Otherwise only the dismissal's passages are.
    """
    owners: dict[tuple[int, str], set[int]] = defaultdict(set)
    made_on_it = set()
    for one in Dismissal.objects.filter(lexicon=lexicon):
        if len(shared(np.frombuffer(one.passages, np.uint64))):
            made_on_it.add(one.pk)
        for wording in (one.source_length, one.source_digest), (one.target_length, one.target_digest):
            if wording[0]:
                owners[wording].add(one.pk)
    held = {wording for wording, ids in owners.items() if ids & made_on_it}
    held |= set(owners) - _absent(set(owners) - held, sentences)
    secret = {pk for wording in _absent(held, sparing) for pk in owners[wording]}
    return {pk: pk in secret for pk in sorted(secret | made_on_it)}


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
