from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexicon.access.lexicons import create_lexicon, role_of
from lexicon.access.members import (
    INVITATION_DAYS,
    accept_invitation,
    change_role,
    invite,
    open_invitation,
    remove_member,
)
from lexicon.access.models import Lexicon, Role
from lexicon.access.permissions import MemberRequest, requires
from lexicon.access.shown_once import redirect_with_secret, render_with_secret
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.site.lexicons.forms import AccountForm, InvitationForm, LexiconForm, RoleForm, SettingsForm
from lexicon.termbase.administration.members import recording_members
from lexicon.termbase.administration.settings import SWITCHING_OFF, SettingsChanged, change_settings
from lexicon.termbase.approval.lexicon_proposals import open_proposal
from lexicon.termbase.entries.reading import latest_changeset
from lexicon.termbase.history.changesets import Stale, actor_name
from lexicon.termbase.views.common import errors_as_messages, numbers

_STAYS_ON = message("The second approval stays on until someone else agrees, under Approvals, to switch it off.")


@login_required
@permission_required("access.add_lexicon", raise_exception=True)
def new_lexicon(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = LexiconForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(create_lexicon(curator=request.user, **form.cleaned_data))
        except UserError as error:
            form.add_error("name", str(error))
    return render(request, "site/lexicons/new_lexicon.html", {"form": form})


@requires(Role.CURATOR)
def settings(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    # A copy, so that a refused name does not show in the frame of the page.
    form = SettingsForm(request.POST or None, instance=Lexicon.objects.get(pk=lexicon.pk))
    latest, missed = latest_changeset(lexicon), []
    seen = min([*numbers(request.POST.getlist("seen")), latest])
    if form.is_valid():
        try:
            recorded = change_settings(lexicon, form.cleaned_data, actor=request.user, seen=seen)
        except SettingsChanged as refusal:
            missed, seen = refusal.changesets, latest
        else:
            if not recorded:
                messages.info(request, _("There was nothing to change."))
            for changeset in recorded:
                messages.success(request, str(_STAYS_ON) if changeset.waiting else _("The settings are saved."))
            return redirect("site:settings", lexicon.slug)
    context = {"form": form, "seen": seen, "missed": missed, "proposal": open_proposal(lexicon, SWITCHING_OFF)}
    return render(request, "site/lexicons/settings.html", context, status=409 if missed else 200)


@never_cache
@requires(Role.CURATOR)
def members(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        token = invite(lexicon, actor=request.user, **form.cleaned_data)
        return redirect_with_secret(request, request.build_absolute_uri(reverse("site:join", args=[token])))
    invitations = lexicon.invitations.filter(expires_at__gt=timezone.now())
    context = {
        "members": lexicon.members.select_related("user").order_by("-role", "user__username"),
        "invitations": invitations.select_related("created_by").order_by("-pk"),
        "roles": Role.choices,
        "form": form,
        "days": INVITATION_DAYS,
    }
    return render_with_secret(request, "site/lexicons/members.html", context)


@requires(Role.CURATOR)
@require_POST
def member(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    form, seen = RoleForm(request.POST), request.POST.get("seen")
    with errors_as_messages(request), recording_members([lexicon], actor=request.user):
        if seen and not lexicon.members.filter(pk=pk).exists():
            raise Stale(message("Someone else has removed that member in the meantime."))
        member = get_object_or_404(lexicon.members, pk=pk)
        if seen and seen != str(member.role):
            raise Stale(
                message(
                    "Nothing was changed: someone else has made %(name)s a %(role)s in the meantime.",
                    name=member.user,
                    role=Role(member.role).word,
                )
            )
        if "remove" in request.POST:
            remove_member(member)
            messages.success(
                request, _("%(name)s is no longer a member. Their work stays in the history.") % {"name": member.user}
            )
        elif form.is_valid():
            change_role(member, role := form.cleaned_data["role"])
            messages.success(request, _("%(name)s is now a %(role)s.") % {"name": member.user, "role": role.word})
        else:
            raise BadRequest("No such role.")
    if role_of(request.user, lexicon) != Role.CURATOR:
        return redirect("site:home")
    return redirect("site:members", lexicon.slug)


@requires(Role.CURATOR)
@require_POST
def revoke_invitation(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    if lexicon.invitations.filter(pk=pk).delete()[0]:
        messages.success(request, _("That link no longer works."))
    elif "listed" in request.POST:
        messages.error(request, _("That link had been used or revoked already. Check the list of members."))
    else:
        raise Http404
    return redirect("site:members", lexicon.slug)


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = open_invitation(token)
    if invitation is None:
        return render(request, "site/lexicons/join.html", status=404)
    form = AccountForm(request.POST or None)
    signed_in = request.user if isinstance(request.user, User) else None
    if request.method == "POST" and (signed_in or form.is_valid()):
        try:
            with transaction.atomic():
                user = signed_in or form.save()
                origin = message("Invited by %(name)s", name=actor_name(invitation.created_by))
                with recording_members([invitation.lexicon], actor=user, origin=origin):
                    member = accept_invitation(invitation, user)
        except UserError:
            return render(request, "site/lexicons/join.html", status=404)
        if not signed_in:
            login(request, member.user, backend="django.contrib.auth.backends.ModelBackend")
        messages.success(
            request,
            _("You are a %(role)s of %(lexicon)s.") % {"role": Role(member.role).word, "lexicon": invitation.lexicon},
        )
        return redirect(invitation.lexicon)
    return render(
        request, "site/lexicons/join.html", {"invitation": invitation, "role": Role(invitation.role), "form": form}
    )
