"""Sending the digests that are due, each at most once."""

import logging
from contextlib import suppress
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from lexicon.database import exclusive
from lexicon.notifications.activation import is_active
from lexicon.notifications.digests.composing import compose
from lexicon.notifications.digests.subscriptions import latest_day
from lexicon.notifications.models import Subscription
from lexicon.web.languages import as_read_by

logger = logging.getLogger(__name__)


class _NoServer(Exception):
    pass


def send_due() -> None:
    if not (settings.EMAIL_URL and is_active()):
        return
    subscribed = Subscription.objects.exclude(frequency=Subscription.Frequency.NEVER).filter(user__is_active=True)
    with exclusive("digests") as had:
        for pk in list(subscribed.order_by("pk").values_list("pk", flat=True)) if had else ():
            try:
                # Read afresh, since a slow round leaves time to unsubscribe.
                if subscription := subscribed.filter(pk=pk).exclude(user__email="").select_related("user").first():
                    with as_read_by(subscription.user):
                        _send_if_due(subscription)
            except _NoServer as error:
                logger.warning("Digests wait for the mail server: %s", error)
                return
            except Exception:
                logger.exception("The digest of subscription %s failed.", pk)


def _send_if_due(subscription: Subscription) -> None:
    day, before = latest_day(subscription), subscription.handled_on
    if before and day <= before:
        return
    row = Subscription.objects.filter(pk=subscription.pk)
    unclaimed = row.filter(handled_on=before)
    if not (mail := compose(subscription)):
        unclaimed.update(handled_on=day)
        return
    mail.connection = get_connection()
    try:
        try:
            mail.connection.open()
        except OSError as error:
            row.update(failed_at=timezone.now())
            raise _NoServer(error) from error
        # Marked before it is sent: a crash in between loses one digest, where the other order would repeat it.
        if unclaimed.update(handled_on=day) and _hand_over(mail, subscription):
            row.update(handled_on=before)
    finally:
        with suppress(OSError):
            mail.connection.close()


def _hand_over(mail: EmailMessage, subscription: Subscription) -> bool:
    """Whether to try again: only if the server has said that it did not take the mail, and may later."""
    row = Subscription.objects.filter(pk=subscription.pk)
    try:
        mail.send()
    except (OSError, ValueError) as error:  # The second is for an address that is none.
        logger.warning("The digest of user %s was not sent: %s", subscription.user_id, error)
        row.update(failed_at=timezone.now())
        if isinstance(error, SMTPRecipientsRefused):
            return all(code // 100 == 4 for code, _ in error.recipients.values())
        return isinstance(error, SMTPResponseException) and error.smtp_code // 100 == 4
    row.update(sent_at=timezone.now(), failed_at=None)
    return False
