"""A digest has the lexicons' names and the first page's numbers, and no other text that anyone wrote."""

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from lexicon.notifications.models import Subscription
from lexicon.site.waiting import waiting_for


def compose(subscription: Subscription) -> EmailMessage | None:
    """In the active language. None if nothing waits."""
    if not (lexicons := [one for one in waiting_for(subscription.user) if one.items]):
        return None
    site = settings.SITE_URL or subscription.site_url
    stop = site + reverse("notifications:stop_digest", args=[subscription.stop_key])
    title = _("What waits for you on %(date)s") % {"date": date_format(timezone.localdate())}
    context = {"title": title, "lexicons": lexicons, "site": site, "stop": stop}
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = render_to_string("notifications/digest_mail.txt", context)
    mail = EmailMultiAlternatives(f"[Termloom] {title}", body, to=[subscription.user.email], headers=headers)
    mail.attach_alternative(render_to_string("notifications/digest_mail.html", context), "text/html")
    return mail
