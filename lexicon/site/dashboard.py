"""A lexicon at a glance."""

from itertools import accumulate

from django.db.models import Count, F, Q, Sum, Value
from django.db.models.functions import Floor, Least, TruncDate
from django.http import HttpResponse
from django.shortcuts import render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.mining.models import Candidate
from lexicon.review.queue.standing import Conditions
from lexicon.site.counts import tiles_for
from lexicon.termbase.models import Decision, Verdict
from lexicon.web.components import Chart

_BANDS = 5
_BAND = Least(Floor(F("score") * _BANDS), Value(_BANDS - 1.0))
_FREQUENCIES = {
    "Once": Q(frequency__lte=1),
    "2–4": Q(frequency__range=(2, 4)),
    "5–19": Q(frequency__range=(5, 19)),
    "20 or more": Q(frequency__gte=20),
}
_MOST_POINTS = 60


@requires(Role.VIEWER)
def dashboard(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    tiles = tiles_for(request.role)
    counts = {tile.name: tile.value(lexicon, request.user) for tile in tiles if not tile.slow}
    context = {
        "tiles": [(tile, tile.url(lexicon, request.role), counts.get(tile.name)) for tile in tiles],
        **counts,
        "growth": _growth(lexicon),
        "acceptance": _acceptance(lexicon),
        "changes": lexicon.changesets.published().order_by("-number")[:10],
        "has_corpora": lexicon.corpora.exists(),
    }
    return render(request, "site/dashboard.html", context)


@requires(Role.VIEWER)
def backlog(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    """The part of the dashboard that counts candidates, which takes seconds where there are millions."""
    conditions, corpora = Conditions(lexicon), list(lexicon.corpora.order_by("name"))
    candidates = Candidate.objects.current().filter(lexicon=lexicon)
    validated = candidates.filter(validated=True)
    counts = {
        "Validated": dict(validated.values_list("corpus").annotate(Count("pk"))),
        "Approved": dict(candidates.filter(conditions.approved()).values_list("corpus").annotate(Count("pk"))),
    }
    waiting = validated.filter(conditions.waiting())
    bands = waiting.aggregate(
        **{f"band{at}": Count("pk", filter=band) for at, band in enumerate(_FREQUENCIES.values())}
    )
    series = {name: [by_corpus.get(corpus.pk, 0) for corpus in corpora] for name, by_corpus in counts.items()}
    context = {
        **{tile.name: tile.value(lexicon, request.user) for tile in tiles_for(request.role) if tile.slow},
        "progress": Chart("Validated against approved, by corpus", "bar", [corpus.name for corpus in corpora], series),
        "backlog": Chart(
            "Backlog: validated pairs that wait, by frequency",
            "bar",
            list(_FREQUENCIES) if corpora else [],
            {"Validated": list(bands.values())},
        ),
    }
    return render(request, "site/dashboard_backlog.html", context)


def _growth(lexicon: Lexicon) -> Chart:
    """By day, or change by change while the lexicon is only a few days old."""
    published, gain = lexicon.changesets.published(), F("added") - F("removed")
    days = published.annotate(day=TruncDate("published_at")).values_list("day").annotate(gain=Sum(gain)).order_by("day")
    steps = [(f"{day:%Y-%m-%d}", count) for day, count in days]
    if len(steps) < 3:
        changes = published.annotate(gain=gain).order_by("number").values_list("number", "gain")
        steps = [(f"#{number}", count) for number, count in changes]
    totals = list(accumulate(count for _, count in steps))
    stride = len(steps) // _MOST_POINTS + 1
    points = list(zip(steps, totals, strict=True))[::-stride][::-1]
    return Chart("Growth in entries", "line", [label for (label, _), _ in points], {"Entries": [n for _, n in points]})


def _acceptance(lexicon: Lexicon) -> Chart:
    scored = Decision.objects.filter(lexicon=lexicon, score__isnull=False).annotate(band=_BAND).values_list("band")
    rows = scored.annotate(accepted=Count("pk", filter=Q(verdict=Verdict.ACCEPTED)), decided=Count("pk"))
    bands = sorted((int(band), accepted, decided) for band, accepted, decided in rows)
    shares = [accepted / decided for _, accepted, decided in bands]
    labels = [f"{band / _BANDS:.1f}–{(band + 1) / _BANDS:.1f} ({decided:,})" for band, _, decided in bands]
    series = {"Accepted": shares, "Rejected": [1 - share for share in shares]}
    return Chart("Acceptance by score band (with its decisions)", "bar", labels, series, stacked=True, percent=True)
