from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.errors import UserError
from lexicon.mining.models import Candidate
from lexicon.review.flags import dismiss_flag, open_flags
from lexicon.review.models import Flag
from lexicon.termbase.entries.reading import get_entries
from lexicon.web.components import paginate


@requires(Role.CURATOR)
def flags(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    dismissed = "dismissed" in request.GET
    found = Flag.objects.filter(lexicon=lexicon, dismissed_at__isnull=False) if dismissed else open_flags(lexicon)
    page = paginate(request, found.select_related("corpus").order_by("-rival_count", "pk"))
    entries = get_entries(lexicon, {flag.concept_id for flag in page})
    candidates = Candidate.objects.current().filter(lexicon=lexicon, source_key__in={flag.source_key for flag in page})
    rivals = {(one.corpus_id, one.source_key, one.target_key): one for one in candidates}
    rows = [
        (
            flag,
            entries[flag.concept_id].terms_in(flag.target_language) if flag.concept_id in entries else [],
            rivals.get((flag.corpus_id, flag.source_key, flag.target_key)),
        )
        for flag in page
    ]
    return render(request, "review/flags.html", {"page": page, "rows": rows, "dismissed": dismissed})


@requires(Role.CURATOR)
@require_POST
def dismiss(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    flag = get_object_or_404(Flag, lexicon=lexicon, pk=pk)
    try:
        dismiss_flag(flag, actor=request.user, note=request.POST.get("note", ""))
        messages.success(request, f"The entry for {flag.source} stays as it is.")
    except UserError as error:
        messages.error(request, str(error))
    return redirect("review:flags", lexicon.slug)
