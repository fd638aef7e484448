"""Who belongs to a lexicon: invitations, changes of role, and leaving."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from lexicon.access.models import Invitation, Lexicon, Member, Role
from lexicon.access.tokens import hashed
from lexicon.errors import UserError
from lexicon.messages import message

INVITATION_DAYS = 7


def invite(lexicon: Lexicon, role: Role, *, actor: User | None, note: str = "") -> str:
    """Return the secret part of the link. It cannot be shown again."""
    token = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(days=INVITATION_DAYS)
    lexicon.invitations.create(role=role, note=note, token_hash=hashed(token), created_by=actor, expires_at=expires_at)
    return token


def open_invitation(token: str) -> Invitation | None:
    invitations = Invitation.objects.select_related("lexicon", "created_by")
    return invitations.filter(token_hash=hashed(token), expires_at__gt=timezone.now()).first()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Member:
    """Use the invitation up. It never lowers the role of someone who is a member already."""
    member = Member.objects.filter(lexicon=invitation.lexicon, user=user).first()
    if member and member.role >= invitation.role:
        return member  # A curator who tries the link leaves it for the person it was meant for.
    # Of two people who follow one link at once, only one deletes the row.
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise UserError(message("This invitation has just been used or revoked. Ask a curator for a new one."))
    return Member.objects.update_or_create(lexicon=invitation.lexicon, user=user, defaults={"role": invitation.role})[0]


@transaction.atomic
def change_role(member: Member, role: Role) -> None:
    if role < Role.CURATOR:
        _step_down(member)
    Member.objects.filter(pk=member.pk).update(role=role)


@transaction.atomic
def remove_member(member: Member) -> None:
    _step_down(member)
    member.delete()


def _step_down(member: Member) -> None:
    # The lock stops the last two curators from removing each other at the same moment.
    curators = Member.objects.select_for_update().filter(lexicon=member.lexicon_id, role=Role.CURATOR).order_by("pk")
    if [curator.pk for curator in curators] == [member.pk]:
        raise UserError(message("A lexicon needs a curator. Make someone else a curator first."))
    # Otherwise a link made beforehand would let them back in.
    Invitation.objects.filter(lexicon=member.lexicon_id, created_by=member.user_id).delete()
