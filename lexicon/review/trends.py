"""How the evidence for an entry's terms has moved, by run and by publication year."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from django.db.models import Sum
from django.utils.translation import gettext as _

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.mining.models import Attestation, Candidate, PastCandidate
from lexicon.review.dossier import Rival, rivals_among
from lexicon.termbase.entries.entry import Entry
from lexicon.termbase.keys import identity_key
from lexicon.web.components import Chart

_MOST_TRENDS = 6
_MOST_RIVALS = 6
_LATEST_RUNS = 20

_Said = Candidate | PastCandidate


@dataclass(frozen=True)
class Trend:
    """One source term in one corpus."""

    rivals: list[Rival]
    charts: list[Chart]


def trends_of(lexicon: Lexicon, entry: Entry) -> list[Trend]:
    """Those with the most evidence come first."""
    terms = {(identity_key(term.text, term.language), term.language) for term in entry.terms}
    rows = Candidate.objects.current().filter(lexicon=lexicon, source_key__in={key for key, code in terms})
    groups = defaultdict(list)
    for candidate in sorted(rows.select_related("corpus"), key=lambda one: one.rank):
        if any(key == candidate.source_key and same_language(code, candidate.source_language) for key, code in terms):
            groups[candidate.corpus_id, candidate.source_key].append(candidate)
    largest = sorted(groups.values(), key=lambda group: -group[0].source_frequency)[:_MOST_TRENDS]
    return [Trend(rivals_among(lexicon, group), _charts(group)) for group in largest]


def _charts(current: list[Candidate]) -> list[Chart]:
    first = current[0]
    past = PastCandidate.objects.filter(lexicon=first.lexicon_id, source_key=first.source_key)
    rows: list[_Said] = [*past.filter(run__corpus=first.corpus_id).order_by("run"), *current]
    # Every chart has the same rivals in the same order, so that each keeps its colour.
    spellings = {row.target_key: row.target for row in rows}
    leaders = dict.fromkeys(row.target_key for row in sorted(rows, key=lambda row: -row.share))
    names = {key: spellings[key] for key in list(leaders)[:_MOST_RIVALS]}
    return [replace(chart, language=first.target_language) for chart in _by_run(rows, names) + _by_year(current, names)]


def _by_run(rows: list[_Said], names: dict[str, str]) -> list[Chart]:
    said = {(row.run_id, row.target_key): row for row in rows}
    runs = sorted({row.run_id for row in rows})[-_LATEST_RUNS:]

    def chart(title: str, figure: str, absent: int | None) -> Chart:
        series = {name: [getattr(said.get((run, key)), figure, absent) for run in runs] for key, name in names.items()}
        labels = [_("Run %(run)s") % {"run": run} for run in runs]
        return Chart(title, "line" if len(runs) > 1 else "bar", labels, series, percent=figure == "share")

    return [
        chart(_("Share by run"), "share", 0),
        chart(_("Score by run"), "score", None),
        chart(_("Frequency by run"), "frequency", 0),
    ]


def _by_year(current: list[Candidate], names: dict[str, str]) -> list[Chart]:
    keys = {candidate.pair_hash: candidate.target_key for candidate in current}
    dated = Attestation.objects.current().filter(
        corpus=current[0].corpus_id, pair_hash__in=keys, document__date__isnull=False
    )
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for year, pair_hash, count in dated.values_list("document__date__year", "pair_hash").annotate(Sum("count")):
        counts[year][keys[pair_hash]] = count
    if not (years := sorted(counts)):
        return []
    frequencies = {name: [counts[year][key] for year in years] for key, name in names.items()}
    shares = {name: [counts[year][key] / counts[year].total() for year in years] for key, name in names.items()}
    labels = list(map(str, years))
    return [
        Chart(_("Share by publication year"), "bar", labels, shares, stacked=True, percent=True),
        Chart(_("Frequency by publication year"), "bar", labels, frequencies, stacked=True),
    ]
