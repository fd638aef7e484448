"""The term check on real parallel text, with its gold terms as the lexicon: what it reports, and what it catches.

python -m benchmarks.term_check [--rows 2000]

Faults are planted in rows that had no finding: one translation is replaced by another entry's, or one sign is altered.
"""

import argparse
import os
import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

import django

from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.records import SegmentPair

_DATA = Path(__file__).resolve().parents[2] / "shared/data/terms"
_SETS = [(name, "ja", "zh") for name in ("python", "web", "engineering", "sysadmin")] + [("claims", "en", "de")]
_SIGN = re.compile(r"(?<=\w \()\d+(?=\))")


def _wrong_term(pair: SegmentPair, gold: dict[str, list[str]], chance: random.Random) -> str | None:
    """Chosen by plain substrings, so that it owes nothing to the check's own idea of a term."""
    for source, targets in gold.items():
        if source in pair.source and (used := [target for target in targets if target in pair.target]):
            wrong = chance.choice([others[0] for others in gold.values() if not any(t in others[0] for t in targets)])
            return re.sub("|".join(map(re.escape, sorted(used, key=len, reverse=True))), lambda _: wrong, pair.target)  # noqa: B023
    return None


def _wrong_sign(pair: SegmentPair) -> str | None:
    sign = next((match[0] for match in _SIGN.finditer(pair.target) if match[0] in _SIGN.findall(pair.source)), None)
    return sign and re.sub(rf"(?<!\d){sign}(?!\d)", str(int(sign) + 7000), pair.target)


def _measure(name: str, source: str, target: str, rows: int) -> None:
    from lexicon.access.lexicons import lexicon_named
    from lexicon.termbase.exchange.importing import apply_import
    from lexicon.termbase.exchange.planning import plan_import
    from lexicon.translation.check.checking import check_pairs

    lexicon, terms = lexicon_named(name, create=True), Input.from_path(_DATA / f"{name}.terms.tsv")
    apply_import(lexicon, plan_import(lexicon, terms), actor=None)
    gold: dict[str, list[str]] = {}
    for term in sorted(ParallelText(terms, source, target), key=lambda term: -len(term.source)):
        gold.setdefault(term.source, []).append(term.target)
    pairs = list(ParallelText(next(find_inputs([_DATA / f"{name}.tsv.gz"])), source, target))
    report = check_pairs([lexicon], pairs, source, target)
    counts = ", ".join(f"{count:,} {kind.value}" for kind, count in report.counts.items())
    print(f"{name}: {len(pairs):,} segments, {report.occurrences:,} occurrences of terms; {counts}")
    reported = {finding.pair.row for finding in report.findings}
    clean, chance = [pair for pair in pairs if pair.row not in reported], random.Random(0)
    chance.shuffle(clean)
    faults: dict[str, tuple[Callable[[SegmentPair], str | None], tuple[str, ...]]] = {
        "terms": (lambda pair: _wrong_term(pair, gold, chance), ("missing", "possible")),
        "signs": (_wrong_sign, ("sign_changed", "sign_lost")),
    }
    for what, (damage, kinds) in list(faults.items())[: 2 if name == "claims" else 1]:
        damaged = [pair._replace(target=text) for pair in clean[: 5 * rows] if (text := damage(pair))][:rows]
        findings = check_pairs([lexicon], damaged, source, target).findings
        firmly, at_all = (len({one.pair.row for one in findings if one.kind in kinds[:n]}) for n in (1, 2))
        print(f"  wrong {what} planted: {len(damaged):,}; reported {at_all / len(damaged):.3f}", end="")
        print(f", as {kinds[0]} {firmly / len(damaged):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2000, help="the most faults of a kind to plant in a corpus")
    options = parser.parse_args()
    if not _DATA.is_dir():
        raise SystemExit("Skipped: the evaluation data is not at ../shared.")
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("TERMLOOM_")]:
            del os.environ[name]
        os.environ.update(TERMLOOM_HOME=folder, DJANGO_SETTINGS_MODULE="lexicon.settings")
        django.setup()
        from lexicon.schema import ensure_migrated

        ensure_migrated()
        for name, source, target in _SETS:
            _measure(name, source, target, options.rows)


if __name__ == "__main__":
    main()
