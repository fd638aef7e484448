"""A lexicon at a glance."""

from itertools import accumulate, pairwise

from django.db.models import Count, F, Q, Sum, Value
from django.db.models.functions import Floor, Least, TruncDate
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.corpora.models import Corpus
from lexicon.review.queue.counts import BAND_STARTS, Counts, counts_of
from lexicon.site.counts import tiles_for
from lexicon.termbase.models import Decision, Verdict
from lexicon.web.components import Chart

_BANDS = 5
_BAND = Least(Floor(F("score") * _BANDS), Value(_BANDS - 1.0))
_MOST_POINTS = 60


@requires(Role.VIEWER)
def dashboard(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    pairs, corpora = counts_of([lexicon])[lexicon.pk], list(lexicon.corpora.order_by("name"))
    tiles = tiles_for(lexicon, request.user, request.role, pairs)
    context = {
        "tiles": tiles,
        **{tile.name: tile.count for tile in tiles},
        "growth": _growth(lexicon),
        "acceptance": _acceptance(lexicon),
        "progress": _progress(pairs, corpora),
        "backlog": _backlog(pairs, corpora),
        "changes": lexicon.changesets.published().order_by("-number")[:10],
        "has_corpora": bool(corpora),
    }
    return render(request, "site/dashboard.html", context)


def _progress(pairs: Counts, corpora: list[Corpus]) -> Chart:
    series = {
        _("Validated"): [pairs.total(corpus.pk, validated=True) for corpus in corpora],
        _("Approved"): [pairs.total(corpus.pk, approved=True) for corpus in corpora],
    }
    return Chart(
        _("Validated against approved, by corpus"),
        "bar",
        [corpus.name for corpus in corpora],
        series,
        badges=["validated", "approved"],
    )


def _backlog(pairs: Counts, corpora: list[Corpus]) -> Chart:
    between = [f"{start}–{following - 1}" for start, following in pairwise(BAND_STARTS)]
    labels = [_("Once"), *between, _("%(count)s or more") % {"count": BAND_STARTS[-1]}] if corpora else []
    series = {_("Validated"): [pairs.total(validated=True, waiting=True, band=band) for band in range(len(labels))]}
    return Chart(_("Backlog: validated pairs that wait, by frequency"), "bar", labels, series, badges=["validated"])


def _growth(lexicon: Lexicon) -> Chart:
    """By day, or change by change while the lexicon is only a few days old."""
    published, gain = lexicon.changesets.published(), F("added") - F("removed")
    days = published.annotate(day=TruncDate("published_at")).values_list("day").annotate(gain=Sum(gain)).order_by("day")
    steps = [(f"{day:%Y-%m-%d}", count) for day, count in days]
    if len(steps) < 3:
        changes = published.annotate(gain=gain).order_by("number").values_list("number", "gain")
        steps = [(f"#{number}", count) for number, count in changes]
    labels, totals = [step[0] for step in steps], list(accumulate(step[1] for step in steps))
    stride = len(steps) // _MOST_POINTS + 1
    return Chart(_("Growth in entries"), "line", labels[::-stride][::-1], {_("Entries"): totals[::-stride][::-1]})


def _acceptance(lexicon: Lexicon) -> Chart:
    scored = Decision.objects.filter(lexicon=lexicon, score__isnull=False).annotate(band=_BAND).values_list("band")
    rows = scored.annotate(accepted=Count("pk", filter=Q(verdict=Verdict.ACCEPTED)), decided=Count("pk"))
    bands = sorted((int(band), accepted, decided) for band, accepted, decided in rows)
    shares = [accepted / decided for band, accepted, decided in bands]
    labels = [f"{band / _BANDS:.1f}–{(band + 1) / _BANDS:.1f} ({decided:,})" for band, accepted, decided in bands]
    series = {_("Accepted"): shares, _("Rejected"): [1 - share for share in shares]}
    return Chart(
        _("Acceptance by score band (with its decisions)"),
        "bar",
        labels,
        series,
        stacked=True,
        percent=True,
        badges=["approved", "rejected"],
    )
