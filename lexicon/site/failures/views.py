from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.site.failures import listing
from lexicon.web.components import paginate


@requires(Role.REVIEWER)
def failed_jobs(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    return _page(request, "site/failed_jobs.html", listing.failed_jobs(request.user, {lexicon: request.role}))


@requires(Role.CURATOR)
def set_aside(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    return _page(request, "site/set_aside.html", listing.files_set_aside({lexicon: request.role}))


def _page(
    request: MemberRequest, template: str, failures: Sequence[listing.FailedJob | listing.SetAside]
) -> HttpResponse:
    if request.method != "POST":
        # They are named one by one, so that a failure which came after the page was shown is not dismissed unseen.
        everything = " ".join(failure.id for failure in failures)
        return render(request, template, {"page": paginate(request, failures), "everything": everything})
    chosen = set(request.POST.get("dismiss", "").split())
    if listing.dismiss(failure for failure in failures if failure.id in chosen):
        messages.success(request, _("Dismissed. The details stay on the Jobs page."))
    return redirect(request.get_full_path())
