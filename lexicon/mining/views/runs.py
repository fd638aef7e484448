from collections import Counter

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.mining.models import Change, Run
from lexicon.web.components import paginate


@requires(Role.VIEWER)
def runs(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    published = Run.objects.published().filter(corpus__lexicon=lexicon).select_related("corpus").order_by("-pk")
    page = paginate(request, published)
    counts = _change_counts(list(page))
    rows = [(run, [counts[run.pk, kind] for kind in Change.Kind.values]) for run in page]
    return render(request, "mining/runs.html", {"page": page, "rows": rows, "kinds": Change.Kind.labels})


@requires(Role.VIEWER)
def run(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.published().select_related("corpus"), corpus__lexicon=lexicon, pk=pk)
    counts = _change_counts([run])
    kinds = [(kind, label, counts[pk, kind]) for kind, label in Change.Kind.choices]
    chosen = request.GET.get("kind")
    if chosen not in Change.Kind.values:
        chosen = next((kind for kind, _, count in kinds if count), Change.Kind.VALIDATED)
    page = paginate(request, run.changes.filter(kind=chosen).order_by("pk"), 100)
    return render(request, "mining/run.html", {"run": run, "kinds": kinds, "chosen": chosen, "page": page})


def _change_counts(runs: list[Run]) -> Counter[tuple[int, str]]:
    rows = Change.objects.filter(run__in=runs).values_list("run", "kind").annotate(Count("pk"))
    return Counter({(run, kind): count for run, kind, count in rows})
