from contextlib import ExitStack

import pytest

from lexicon.notifications.activation import activate
from tests.notifications.servers import MailServer, Receiver


@pytest.fixture
def receiver(settings, db):
    """`receiver(behaviour)` starts a server, whose host is allowed unless the test says otherwise."""
    activate()  # A test that flushed the database has taken the migration's row.
    settings.WEBHOOK_HOSTS = []
    with ExitStack() as stack:

        def start(behaviour=204, *, allowed=True, tls=None):
            server = stack.enter_context(Receiver(behaviour, tls))
            settings.WEBHOOK_HOSTS += [server.host] * allowed
            return server

        yield start


@pytest.fixture
def mail_server(settings, db):
    activate()
    with MailServer() as server:
        settings.EMAIL_URL, settings.EMAIL_BACKEND = server.url, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", server.port, 20
        yield server
