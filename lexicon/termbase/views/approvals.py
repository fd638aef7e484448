"""The list of what waits for approval, and the answers to it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, require_role, requires
from lexicon.errors import UserError
from lexicon.messages import counted, message
from lexicon.termbase import large_changes
from lexicon.termbase.approval import proposals
from lexicon.termbase.approval.approvable import approvable_entries, approvable_proposals
from lexicon.termbase.approval.lexicon_proposals import decline_proposal, open_proposals
from lexicon.termbase.entries.entry import clean_text
from lexicon.termbase.entries.reading import get_entries, latest_changeset, load_revisions
from lexicon.termbase.models import Changeset, Revision
from lexicon.termbase.subject_fields import entries_in
from lexicon.termbase.views.common import announce, errors_as_messages, numbers
from lexicon.web.components import paginate


@requires(Role.VIEWER)
def approvals(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    if request.method == "POST":
        require_role(request, Role.REVIEWER)
        # After a refusal, the list is shown as it is now, with what was typed.
        with errors_as_messages(request):
            reason = clean_text(request.POST.get("reason", ""), message("A reason"))
            return (_answer_proposal if "proposal" in request.POST else _answer_entries)(request, lexicon, reason)
    seen = latest_changeset(lexicon)
    # Without a second approval, a reviewer can approve everything.
    mine = request.GET.get("show") == "mine" and request.role >= Role.REVIEWER and lexicon.second_approval
    waiting = approvable_entries([lexicon], request.user) if mine else proposals.awaiting_approval(lexicon)
    for_lexicon = approvable_proposals([lexicon], request.user) if mine else open_proposals(lexicon)
    page = paginate(request, waiting.select_related("changeset").order_by("pk"))
    entries = load_revisions(lexicon, [revision.pk for revision in page]).values()
    rows = [
        (entry, revision.changeset, proposals.may_approve(lexicon, entry, request.user))
        for entry, revision in zip(entries, page, strict=True)
    ]
    context = {
        "page": page,
        "rows": rows,
        "seen": seen,
        "mine": mine,
        "ticked": numbers(request.POST.getlist("entry")),
        "may_approve": page.has_other_pages() or any(allowed for _, _, allowed in rows),
        "proposals": [(one, proposals.may_approve_proposal(one, request.user)) for one in for_lexicon],
    }
    return render(request, "termbase/approvals.html", context)


def _answer_entries(request: MemberRequest, lexicon: Lexicon, reason: str) -> HttpResponse:
    # As of the page that was shown, so that nobody approves a term that they have not seen.
    seen = min([*numbers(request.POST.getlist("seen")), latest_changeset(lexicon)])
    ids = numbers(request.POST.getlist("entry"))
    decline = "decline" in request.POST
    if "all" in request.POST:
        ids = list(proposals.awaiting_approval(lexicon, as_of=seen).values_list("concept_id", flat=True))
        if large_changes.is_large(len(ids)):
            title = (
                counted("Decline %(count)s entry", "Decline %(count)s entries", len(ids))
                if decline
                else counted("Approve %(count)s entry", "Approve %(count)s entries", len(ids))
            )
            task = large_changes.answer_proposals.task(seen, decline, reason)
            return redirect(large_changes.start(lexicon, task, title, actor=request.user))
    if not (entries := list(get_entries(lexicon, ids, as_of=seen).values())):
        raise UserError(message("Tick the entries first."))
    answer = proposals.decline_entries if decline else proposals.approve_entries
    changeset = answer(lexicon, entries, actor=request.user, reason=reason, seen=seen)
    if Revision.objects.filter(concept__in=ids, has_proposals=True).exists():
        announce(request, changeset, _("Approved in part. What you proposed or changed waits for someone else."))
    else:
        announce(request, changeset, _("Declined.") if decline else _("Approved."))
    if "from_entry" in request.POST:
        return redirect("site:entry", lexicon.slug, entries[0].id)
    return _back_to_list(request)


def _answer_proposal(request: MemberRequest, lexicon: Lexicon, reason: str) -> HttpResponse:
    asked = numbers(request.POST.getlist("proposal"))[:1]
    proposal = get_object_or_404(lexicon.changesets, kind=Changeset.Kind.PROPOSE, number__in=asked)
    [change] = proposal.setting_changes
    if "decline" in request.POST:
        decline_proposal(proposal, actor=request.user, reason=reason)
        messages.success(request, _("Declined."))
    elif change.name == "subject_field" and large_changes.is_large(entries_in(lexicon, change.before)):
        task = large_changes.approve_proposal.task(asked[0], reason)
        return redirect(
            large_changes.start(lexicon, task, message("Rename %(field)s", field=change.before), actor=request.user)
        )
    else:
        announce(request, proposals.approve_proposal(proposal, actor=request.user, reason=reason), _("Approved."))
    return _back_to_list(request)


def _back_to_list(request: MemberRequest) -> HttpResponse:
    return redirect(request.path + ("?show=mine" if request.GET.get("show") == "mine" else ""))
