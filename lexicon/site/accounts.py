"""Who may get an account. Nobody signs up unasked: there is the first administrator, invitations and single sign-on."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.account.views import password_reset
from allauth.core import context as allauth_context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from lexicon.access.members import open_invitation
from lexicon.access.preferences import preferences_of
from lexicon.database import exclusive
from lexicon.site.lexicons.forms import AccountForm

_FIRST_ACCOUNT = "first account"
_VERIFICATION_SENT = "account/messages/email_confirmation_sent.txt"
_log = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        """allauth takes the host and port from the request, which anyone may send in another's name."""
        url: str = super().get_reset_password_from_key_url(key)
        return settings.SITE_URL + urlsplit(url).path if settings.SITE_URL else url

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth would say "sent" with no mail server, and fail with a server that is down."""
        request = allauth_context.request
        if not settings.EMAIL_URL:
            request.mail_fault = _("This installation has no mail server, so no mail was sent.")
            return
        try:
            # Whoever asks for the mail reads this page's language, but its owner may have chosen another.
            with override(("user" in context and preferences_of(context["user"]).language) or get_language()):
                super().send_mail(template_prefix, email, context)
        except OSError:
            _log.exception("A mail could not be sent.")
            request.mail_fault = _(
                "The mail server did not take the message. Try again later, or tell an administrator."
            )

    def add_message(self, request: HttpRequest, level: int, *args: Any, **options: Any) -> None:
        if _VERIFICATION_SENT in args and (fault := getattr(request, "mail_fault", "")):
            messages.warning(request, fault)
        else:
            super().add_message(request, level, *args, **options)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth counts for each Host header, so every port number would give five more guesses."""
        return credentials.get("email", credentials.get("username", "")).lower()


class SocialAccountAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        """A provider may know the whole world, so a newcomer needs an invitation or an address of the firm's."""
        domains = {entry.email.rpartition("@")[2].lower() for entry in sociallogin.email_addresses if entry.verified}
        return bool(domains & settings.OIDC_DOMAINS) or _is_invitation(sociallogin.state.get("next", ""))


def _is_invitation(url: str) -> bool:
    try:
        route = resolve(urlsplit(url).path)
    except Resolver404:
        return False
    return route.view_name == "site:join" and open_invitation(route.kwargs["token"]) is not None


def first_account_path() -> str | None:
    """The link that `serve` prints. Only those who can read its output may become the first administrator."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return reverse("first_account", args=[signing.dumps(1, salt=_FIRST_ACCOUNT)])


def password_path(user: User) -> str:
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@never_cache
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    try:
        signing.loads(token, salt=_FIRST_ACCOUNT, max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        raise Http404 from None
    with exclusive(_FIRST_ACCOUNT, wait=True):
        if not first_account_path():
            return redirect("account_login")
        form = AccountForm(request.POST or None, instance=User(is_superuser=True, is_staff=True))
        if form.is_valid():
            login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
            return redirect(settings.LOGIN_REDIRECT_URL)
    return render(request, "account/first_account.html", {"form": form})


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_URL:
        return render(request, "account/no_mail.html")
    response: HttpResponse = password_reset(request)
    if fault := getattr(request, "mail_fault", ""):
        messages.warning(request, fault)
        return redirect(request.path)
    return response
