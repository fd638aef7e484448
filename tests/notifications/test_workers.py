"""Real processes: the embedded worker, and beat with a prefork worker that has a single child."""

import pytest

from tests.installation import wait_for
from tests.notifications.servers import MailServer, Receiver

SET_UP = """
from datetime import date, timedelta
from django.contrib.auth.models import User
from django_celery_beat.models import IntervalSchedule
from lexicon.access.lexicons import create_lexicon
from lexicon.notifications.digests.subscriptions import subscribe
from lexicon.notifications.models import Subscription
from lexicon.notifications.webhooks.administration import add_webhook
from lexicon.questions.asking import ask
from lexicon.termbase.history.releases import create_release

user = User.objects.create_user("curator", "curator@example.com")
lexicon = create_lexicon("Acme", curator=user)
ask(lexicon, actor=user, source="gear", source_language="en", target_language="de")
subscribe(user, frequency="daily", hour=8, weekday=0, site_url="http://terms.example")
Subscription.objects.update(handled_on=date(2020, 1, 1))
for url in {urls}:
    add_webhook(lexicon, url, ["release.created"], actor=user)
create_release(lexicon, "v1", actor=user)
IntervalSchedule.objects.update(every=1)
"""


@pytest.mark.parametrize("mode", ["termloom", "team"])
def test_the_schedules_send_each_thing_once_past_a_server_that_hangs(request, mode):
    installation = request.getfixturevalue(mode)
    with Receiver("hang") as hanging, Receiver() as sound, MailServer() as mail:
        installation.env |= {"TERMLOOM_WEBHOOK_HOSTS": f"{hanging.host}, {sound.host}", "TERMLOOM_EMAIL_URL": mail.url}
        installation.python(SET_UP.format(urls=[hanging.url, sound.url]))
        installation.worker()
        if mode == "team":
            installation.beat()
        wait_for(lambda: hanging.requests and sound.requests and mail.mails)

        def rounds():
            runs = "SELECT total_run_count FROM django_celery_beat_periodictask WHERE name = 'notifications.digests'"
            return installation.sql(runs)[0][0]

        first = rounds()
        wait_for(lambda: rounds() > first + 1)
        assert (len(hanging.requests), sound.bodies[0]["release"], len(sound.requests)) == (1, "v1", 1)
        assert len(mail.mails) == 1
