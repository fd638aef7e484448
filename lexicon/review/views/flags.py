from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.flags import dismiss_flag, flagged_entries, open_flags
from lexicon.review.models import Flag
from lexicon.web.components import paginate


@requires(Role.CURATOR)
def flags(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    dismissed = "dismissed" in request.GET
    found = Flag.objects.filter(lexicon=lexicon, dismissed_at__isnull=False) if dismissed else open_flags(lexicon)
    page = paginate(request, found.select_related("corpus").order_by("-rival_count", "pk"))
    candidates = Candidate.objects.current().filter(lexicon=lexicon, source_key__in={flag.source_key for flag in page})
    rivals = {(one.corpus_id, one.source_key, one.target_key): one for one in candidates}
    rows = [
        (
            flag,
            entry.id if entry else flag.concept_id,
            entry.terms_in(flag.target_language) if entry else [],
            rivals.get((flag.corpus_id, flag.source_key, flag.target_key)),
        )
        for flag, entry in zip(page, flagged_entries(lexicon, list(page)), strict=True)
    ]
    return render(request, "review/flags.html", {"page": page, "rows": rows, "dismissed": dismissed})


@requires(Role.CURATOR)
@require_POST
def dismiss(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    flag = get_object_or_404(Flag, lexicon=lexicon, pk=pk)
    note = request.POST.get("note", "").strip()
    try:
        dismiss_flag(flag, actor=request.user, note=note)
        messages.success(request, _("The entry for %(source)s stays as it is.") % {"source": flag.source})
    except UserError as error:
        messages.error(request, str(error))
        if note:
            messages.warning(request, _("Your note was not saved. It read: %(note)s") % {"note": note[:500]})
    return redirect("review:flags", lexicon.slug)
