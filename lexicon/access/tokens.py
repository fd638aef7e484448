"""Personal tokens for the API. A token acts as its owner, with the roles that the owner has at that moment."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

# It lets people and secret scanners tell what a leaked string is.
_PREFIX = "termloom_"
# Noting every use would make each read wait for SQLite's one writer.
_USE_NOTED_EVERY = timedelta(minutes=10)


class Token(models.Model):
    """Only a hash is kept. The secret has 256 random bits, so a fast hash is enough."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(
        gettext_lazy("name"), max_length=100, help_text=gettext_lazy("What it is for, such as “memoQ on my laptop”.")
    )
    read_only = models.BooleanField(
        gettext_lazy("read only"),
        default=True,
        help_text=gettext_lazy("It can search, export and check, and change nothing."),
    )
    secret_hash = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def note_use(self) -> None:
        now = timezone.now()
        if self.last_used_at is None or now - self.last_used_at > _USE_NOTED_EVERY:
            # Not save(), which would bring back a token that has just been revoked.
            Token.objects.filter(pk=self.pk).update(last_used_at=now)


def create_token(user: User, name: str, *, read_only: bool) -> str:
    """Returns the secret, which cannot be had again."""
    secret = _PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, read_only=read_only, secret_hash=hashed(secret))
    return secret


def bearer_secret(request: HttpRequest) -> str | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def token_in(request: HttpRequest) -> Token | None:
    """The valid token that the request carries, if any."""
    if not (secret := bearer_secret(request)):
        return None
    return Token.objects.filter(secret_hash=hashed(secret), user__is_active=True).select_related("user").first()


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
