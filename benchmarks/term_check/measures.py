"""The parts of the benchmark. Django has to be set up first."""

import random
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks.term_check import planting
from lexicon.access.lexicons import lexicon_named
from lexicon.access.models import Lexicon
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input
from lexicon.formats.parallel.reading import ParallelText
from lexicon.formats.records import SegmentPair
from lexicon.termbase.exchange.importing import apply_import
from lexicon.termbase.exchange.planning import plan_import
from lexicon.translation.check.checking import check_pairs
from lexicon.translation.check.findings import Finding, Report, Span
from lexicon.translation.check.segments import read_pairs

DATA = Path(__file__).resolve().parents[3] / "shared/data"
_PATENTS = [("claims", "en", "de"), ("claims", "en", "fr"), ("family", "en", "zh")]
_WITH_TERMS = [*((name, "ja", "zh") for name in ("python", "web", "engineering", "sysadmin")), _PATENTS[0]]
# A number that the planter cannot tell from a reference sign may be reported as either.
_REPORTED_AS = {"number": ("number", "sign_changed", "sign_lost", "sign_added")}
_SAMPLE = 100


def _terms_file(name: str) -> Input:
    return Input.from_path(DATA / ("family/positioning.terms.tsv" if name == "family" else f"terms/{name}.terms.tsv"))


@cache
def _lexicon(name: str) -> Lexicon:
    lexicon = lexicon_named(name, create=True)
    apply_import(lexicon, plan_import(lexicon, _terms_file(name)), actor=None)
    return lexicon


def _pairs(name: str, source: str, target: str) -> list[SegmentPair]:
    if name == "family":
        ours, theirs = (Input.from_path(DATA / f"family/positioning_{code}.txt") for code in (source, target))
        return read_pairs(ours, theirs, source, target)[0]
    return list(ParallelText(next(find_inputs([DATA / f"terms/{name}.tsv.gz"])), source, target))


def _as_published(name: str, source: str, target: str) -> tuple[list[SegmentPair], Report]:
    pairs = _pairs(name, source, target)
    report = check_pairs([_lexicon(name)], pairs, source, target)
    counts = ", ".join(f"{count:,} {kind.value}" for kind, count in report.counts.items())
    print(f"{name} {source}-{target}: {len(pairs):,} segments, {report.occurrences:,} occurrences of terms; {counts}")
    return pairs, report


def scope(options: Namespace) -> None:
    """With no lexicon. An error is found if its segment gains a finding of the right kind."""
    for name, source, target in [*_PATENTS, ("family", "zh", "en")]:
        pairs = _pairs(name, source, target)
        published = {pair.row: pair for pair in pairs}
        before = {(one.pair.row, one.message) for one in check_pairs([], pairs, source, target).findings}
        for kind, planter in planting.planters(source, target).items():
            chance = random.Random(options.seed)
            damaged = [wrong for pair in pairs for wrong in planter(pair, chance)]
            damaged = chance.sample(damaged, min(options.rows, len(damaged)))
            numbered = [pair._replace(row=n, place=str(n)) for n, pair in enumerate(damaged)]
            found = {
                one.pair.row
                for one in check_pairs([], numbered, source, target).findings
                if one.kind in _REPORTED_AS.get(kind, (kind,))
                and (damaged[one.pair.row].row, one.message) not in before
            }
            share = f"{len(found) / len(damaged):.3f}" if damaged else "none planted"
            print(f"{name} {source}-{target} {kind}: {len(found):,} of {len(damaged):,}, {share}", flush=True)
            for pair in (pair for n, pair in enumerate(damaged) if options.misses and n not in found):
                place = next(
                    (
                        n
                        for n, (a, b) in enumerate(zip(pair.target, published[pair.row].target, strict=False))
                        if a != b
                    ),
                    0,
                )
                print(f"  row {pair.row}: {_around(pair.source, (), place / len(pair.target))}")
                print(f"    {_around(pair.target, ((place, place + 1),), 0)}")


def terms(options: Namespace) -> None:
    """Errors are planted in rows that had no finding."""
    for name, source, target in _WITH_TERMS:
        gold: dict[str, list[str]] = {}
        for term in sorted(ParallelText(_terms_file(name), source, target), key=lambda term: -len(term.source)):
            gold.setdefault(term.source, []).append(term.target)
        pairs, report = _as_published(name, source, target)
        reported = {finding.pair.row for finding in report.findings}
        clean, chance = [pair for pair in pairs if pair.row not in reported], random.Random(options.seed)
        chance.shuffle(clean)
        faults: dict[str, tuple[Callable[[SegmentPair], str | None], tuple[str, ...]]] = {
            "terms": (partial(planting.wrong_term, gold, chance=chance), ("missing", "possible")),
            "signs": (planting.wrong_sign, ("sign_changed", "sign_lost")),
        }
        for what, (damage, kinds) in list(faults.items())[: 2 if name == "claims" else 1]:
            damaged = [pair._replace(target=text) for pair in clean[: 5 * options.rows] if (text := damage(pair))]
            damaged = damaged[: options.rows]
            findings = check_pairs([_lexicon(name)], damaged, source, target).findings
            firmly, at_all = (len({one.pair.row for one in findings if one.kind in kinds[:n]}) for n in (1, 2))
            print(f"  wrong {what} planted: {len(damaged):,}; reported {at_all / len(damaged):.3f}", end="")
            print(f", as {kinds[0]} {firmly / len(damaged):.3f}", flush=True)


def sample(options: Namespace) -> None:
    """Findings on the patents as published, drawn at random to be labelled."""
    findings = [(text, finding) for text in _PATENTS for finding in _as_published(*text)[1].findings]
    drawn = sorted(random.Random(options.seed).sample(findings, _SAMPLE), key=lambda one: one[1].kind)
    for (_, _, target), finding in drawn:
        print(f"{finding.kind.value} {target} row {finding.pair.row}: {finding.source}: {finding.message}")
        print(*_excerpts(finding), sep="\n")
    print(dict(Counter(finding.kind.value for _, finding in drawn)))


def _excerpts(finding: Finding) -> list[str]:
    sides = (finding.pair.source, finding.source_spans), (finding.pair.target, finding.target_spans)
    place = next((spans[0][0] / len(text) for text, spans in sides if spans), 0)
    return [f"    {_around(text, spans, place)}" for text, spans in sides]


def _around(text: str, spans: tuple[Span, ...], share: float) -> str:
    if not spans:
        middle = int(share * len(text))
        return text[max(middle - 110, 0) : middle + 110]
    start, end = spans[0]
    return f"{text[max(start - 50, 0) : start]}«{text[start:end]}»{text[end : end + 50]}"


def scaling(_: Namespace) -> None:
    """CPU time for one segment that lists many parts, each with its sign."""
    lexicon = _lexicon("claims")
    lists = {
        "kept": ("en", "de", "the piston ({})", "der Kolben ({})", 0),
        "all changed": ("en", "de", "the piston ({})", "der Kolben ({})", 5000),
        "shifted by one": ("en", "de", "the piston ({})", "der Kolben ({})", 1),
        "ja-zh": ("ja", "zh", "軸受{}", "轴承{}", 0),
        "quantities": ("en", "de", "at least {} mm", "höchstens {} cm", 0),
    }
    for name, (source, target, ours, theirs, shift) in lists.items():
        seconds = []
        for count in 300, 3000:
            sides = (
                ", ".join(form.format(n + by) for n in range(1, count + 1)) for form, by in ((ours, 0), (theirs, shift))
            )
            check = partial(check_pairs, [lexicon], [SegmentPair(1, next(sides), next(sides))], source, target)
            seconds.append(min(_cpu_seconds(check) for _ in range(3)))
        print(f"{name}: 300 in {seconds[0]:.3f} s, 3,000 in {seconds[1]:.3f} s, {seconds[1] / seconds[0]:.1f} times")


def _cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
