"""How the evidence for an entry's terms has moved, by run and by publication year."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Sum

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.access.presentation import Chart
from lexicon.mining.models import Attestation, Candidate, PastCandidate, Run
from lexicon.mining.review.dossier import Rival, rivals_among
from lexicon.termbase.entries import Entry
from lexicon.termbase.keys import identity_key

_MOST_TRENDS = 6
_MOST_RIVALS = 6
_LATEST_RUNS = 20


@dataclass(frozen=True)
class Trend:
    """One source term in one corpus."""

    rivals: list[Rival]
    charts: list[Chart]


def trends_of(lexicon: Lexicon, entry: Entry) -> list[Trend]:
    """Those with the most evidence come first."""
    terms = {(identity_key(term.text, term.language), term.language) for term in entry.terms}
    rows = Candidate.objects.current().filter(lexicon=lexicon, source_key__in={key for key, _ in terms})
    groups = defaultdict(list)
    for candidate in sorted(rows.select_related("corpus"), key=lambda one: one.rank):
        if any(key == candidate.source_key and same_language(code, candidate.source_language) for key, code in terms):
            groups[candidate.corpus_id, candidate.source_key].append(candidate)
    largest = sorted(groups.values(), key=lambda group: -group[0].source_frequency)[:_MOST_TRENDS]
    return [Trend(rivals_among(lexicon, group), [*_by_run(group), *_by_year(group)]) for group in largest]


def _by_run(current: list[Candidate]) -> list[Chart]:
    first = current[0]
    past = PastCandidate.objects.filter(lexicon=first.lexicon_id, source_key=first.source_key)
    rows: list[Candidate | PastCandidate] = [*past.filter(run__corpus=first.corpus_id).order_by("run"), *current]
    said = {(row.run_id, row.target_key): row for row in rows}
    published = Run.objects.published().filter(pk__in={row.run_id for row in rows}).order_by("pk")
    runs = list(published.values_list("pk", flat=True))[-_LATEST_RUNS:]
    peaks: dict[str, float] = defaultdict(float)
    for row in rows:
        peaks[row.target_key] = max(peaks[row.target_key], row.share)
    names = {row.target_key: row.target for row in rows}
    keys = [key for key in names if peaks[key] > 0]
    keys = sorted(keys, key=lambda key: -peaks[key])[:_MOST_RIVALS]

    def chart(title: str, figure: str) -> Chart:
        series = {names[key]: [getattr(said.get((run, key)), figure, None) for run in runs] for key in keys}
        labels = [f"Run {run}" for run in runs]
        kind = "line" if len(runs) > 1 else "bar"
        return Chart(title, kind, labels, series, percent=figure == "share", language=first.target_language)

    return [chart("Share by run", "share"), chart("Score by run", "score"), chart("Frequency by run", "frequency")]


def _by_year(current: list[Candidate]) -> list[Chart]:
    names = {one.pair_hash: one.target for one in sorted(current, key=lambda one: -one.share)}
    dated = Attestation.objects.filter(corpus=current[0].corpus_id, pair_hash__in=names, document__date__isnull=False)
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    for year, pair_hash, count in dated.values_list("document__date__year", "pair_hash").annotate(Sum("count")):
        counts[year][pair_hash] = count
    if not counts:
        return []
    years = sorted(counts)
    used = [one for one in names if any(one in counts[year] for year in years)][:_MOST_RIVALS]
    frequencies = {names[one]: [counts[year].get(one, 0) for year in years] for one in used}
    shares = {names[one]: [counts[year].get(one, 0) / sum(counts[year].values()) for year in years] for one in used}
    labels, language = list(map(str, years)), current[0].target_language
    return [
        Chart("Share by publication year", "bar", labels, shares, stacked=True, percent=True, language=language),
        Chart("Frequency by publication year", "bar", labels, frequencies, stacked=True, language=language),
    ]
