from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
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
from lexicon.errors import UserError
from lexicon.site.lexicons.forms import AccountForm, InvitationForm, LexiconForm, RoleForm, SettingsForm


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
    if form.is_valid():
        form.save()
        messages.success(request, "The settings are saved.")
        return redirect("site:settings", lexicon.slug)
    return render(request, "site/lexicons/settings.html", {"form": form})


@never_cache
@requires(Role.CURATOR)
def members(request: MemberRequest, lexicon: Lexicon) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), ""
    if form.is_valid():
        token = invite(lexicon, actor=request.user, **form.cleaned_data)
        form, link = InvitationForm(), request.build_absolute_uri(reverse("site:join", args=[token]))
    invitations = lexicon.invitations.filter(expires_at__gt=timezone.now())
    context = {
        "members": lexicon.members.select_related("user").order_by("-role", "user__username"),
        "invitations": invitations.select_related("created_by").order_by("-pk"),
        "roles": Role.choices,
        "form": form,
        "link": link,
        "days": INVITATION_DAYS,
    }
    return render(request, "site/lexicons/members.html", context)


@requires(Role.CURATOR)
@require_POST
def member(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    member = get_object_or_404(lexicon.members, pk=pk)
    form = RoleForm(request.POST)
    try:
        if "remove" in request.POST:
            remove_member(member)
            messages.success(request, f"{member.user} is no longer a member. Their work stays in the history.")
        elif form.is_valid():
            change_role(member, role := form.cleaned_data["role"])
            messages.success(request, f"{member.user} is now a {role.label.lower()}.")
        else:
            raise BadRequest("No such role.")
    except UserError as error:
        messages.error(request, str(error))
    if role_of(request.user, lexicon) != Role.CURATOR:
        return redirect("site:home")
    return redirect("site:members", lexicon.slug)


@requires(Role.CURATOR)
@require_POST
def revoke_invitation(request: MemberRequest, lexicon: Lexicon, pk: int) -> HttpResponse:
    get_object_or_404(lexicon.invitations, pk=pk).delete()
    messages.success(request, "That link no longer works.")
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
                member = accept_invitation(invitation, signed_in or form.save())
        except UserError:
            return render(request, "site/lexicons/join.html", status=404)
        if not signed_in:
            login(request, member.user, backend="django.contrib.auth.backends.ModelBackend")
        messages.success(request, f"You are a {member.get_role_display().lower()} of {invitation.lexicon}.")
        return redirect(invitation.lexicon)
    return render(request, "site/lexicons/join.html", {"invitation": invitation, "form": form})
