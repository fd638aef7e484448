"""The lists that a curator works through: duplicates and conflicts."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.termbase.conflicts.detection import ConflictKind
from lexicon.termbase.conflicts.listing import find_conflicts, find_duplicates
from lexicon.termbase.conflicts.verdicts import colliding_verdicts, keep_verdict
from lexicon.termbase.entries.reading import get_entries
from lexicon.termbase.models import Decision
from lexicon.termbase.views.browsing import entry_table
from lexicon.termbase.views.common import announce, errors_as_messages, numbers
from lexicon.web.components import paginate

_GROUPS_PER_PAGE = 25
_SHOWN_OF_GROUP = 50


@requires(Role.VIEWER)
def duplicates(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    page = paginate(request, find_duplicates(lexicon), _GROUPS_PER_PAGE)
    return render(request, "termbase/duplicates.html", {"page": page, "groups": _tables(lexicon, list(page))})


@requires(Role.VIEWER)
def conflicts(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    found = find_conflicts(lexicon)
    counts = Counter(conflict.kind for conflict in found)
    asked = request.GET.get("kind", "")
    page = paginate(request, [one for one in found if asked in ("", one.kind)], _GROUPS_PER_PAGE)
    collisions = colliding_verdicts(lexicon)
    context = {
        "page": page,
        "groups": list(zip(page, _tables(lexicon, [conflict.concepts for conflict in page]), strict=True)),
        "kinds": [(kind, counts[kind]) for kind in ConflictKind if counts[kind]],
        "total": len(found),
        "asked": asked,
        "collisions": collisions[:_GROUPS_PER_PAGE],
        "collision_count": len(collisions),
    }
    return render(request, "termbase/conflicts.html", context)


@requires(Role.CURATOR)
@require_POST
def settle_verdicts(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    decision = get_object_or_404(Decision.history, lexicon=lexicon, pk__in=numbers(request.POST.getlist("keep"))[:1])
    with errors_as_messages(request):
        announce(request, keep_verdict(lexicon, decision, actor=request.user), _("Settled."))
    return redirect("termbase:conflicts", lexicon.slug)


def _tables(lexicon: Lexicon, groups: list[tuple[int, ...]]) -> list[dict[str, object]]:
    shown = [group[:_SHOWN_OF_GROUP] for group in groups]
    entries = get_entries(lexicon, {pk for group in shown for pk in group})
    # One set of columns for the whole page, so that the groups line up.
    table = entry_table(list(entries.values()))
    rows = {row[0].id: row for row in table["rows"]}
    return [{**table, "rows": [rows[pk] for pk in group if pk in rows]} for group in shown]
