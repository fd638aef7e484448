"""The lists that a curator works through: duplicates, conflicts and proposals."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.errors import UserError
from lexicon.termbase import large_changes
from lexicon.termbase.approval.proposals import approve_entries, awaiting_approval, decline_entries, may_approve
from lexicon.termbase.conflicts.detection import Trouble
from lexicon.termbase.conflicts.listing import find_conflicts, find_duplicates
from lexicon.termbase.conflicts.verdicts import colliding_verdicts, keep_verdict
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.entries.reading import get_entries, latest_changeset, load_revisions
from lexicon.termbase.models import Decision
from lexicon.termbase.views.browsing import entry_table
from lexicon.termbase.views.common import announce, entries_count, errors_as_messages, numbers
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
    counts = Counter(conflict.trouble for conflict in found)
    asked = request.GET.get("kind", "")
    page = paginate(request, [one for one in found if asked in ("", one.trouble)], _GROUPS_PER_PAGE)
    collisions = colliding_verdicts(lexicon)
    context = {
        "page": page,
        "groups": list(zip(page, _tables(lexicon, [conflict.concepts for conflict in page]), strict=True)),
        "kinds": [(trouble, counts[trouble]) for trouble in Trouble if counts[trouble]],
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
    announce(request, keep_verdict(lexicon, decision, actor=request.user), "Settled.")
    return redirect("termbase:conflicts", lexicon.slug)


@requires(Role.VIEWER)
def approvals(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    if request.method == "POST":
        require_role(request, Role.REVIEWER)
        return _answer_proposals(request, lexicon)
    seen = latest_changeset(lexicon)
    page = paginate(request, awaiting_approval(lexicon).select_related("changeset").order_by("pk"))
    entries = load_revisions(lexicon, [revision.pk for revision in page]).values()
    rows = [
        (entry, revision.changeset, may_approve(lexicon, entry, request.user))
        for entry, revision in zip(entries, page, strict=True)
    ]
    return render(request, "termbase/approvals.html", {"page": page, "rows": rows, "seen": seen})


def _answer_proposals(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    # As of the page that was shown, so that nobody approves a term that they have not seen.
    seen = min([*numbers(request.POST.getlist("seen")), latest_changeset(lexicon)])
    ids = numbers(request.POST.getlist("entry"))
    decline = "decline" in request.POST
    with errors_as_messages(request):
        reason = clean_text(request.POST.get("reason", ""), "A reason")
        if "all" in request.POST:
            ids = list(awaiting_approval(lexicon, as_of=seen).values_list("concept_id", flat=True))
            if large_changes.is_large(len(ids)):
                title = f"{'Decline' if decline else 'Approve'} {entries_count(len(ids))}"
                task = large_changes.answer_proposals.task(seen, decline, reason)
                return redirect(large_changes.start(lexicon, task, title, actor=request.user))
        if not (entries := list(get_entries(lexicon, ids, as_of=seen).values())):
            raise UserError("Tick the entries first.")
        answer, done = (decline_entries, "Declined.") if decline else (approve_entries, "Approved.")
        announce(request, answer(lexicon, entries, actor=request.user, reason=reason), done)
        if "from_entry" in request.POST:
            return redirect("site:entry", lexicon.slug, entries[0].id)
    return redirect("termbase:approvals", lexicon.slug)


def _tables(lexicon: Lexicon, groups: list[tuple[int, ...]]) -> list[dict[str, object]]:
    shown = [group[:_SHOWN_OF_GROUP] for group in groups]
    entries = get_entries(lexicon, {pk for group in shown for pk in group})
    # One set of columns for the whole page, so that the groups line up.
    table = entry_table(list(entries.values()))
    rows = {row[0].id: row for row in table["rows"]}
    return [{**table, "rows": [rows[pk] for pk in group if pk in rows]} for group in shown]
