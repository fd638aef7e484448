"""Other people's servers may hang, so sending has threads of its own and takes no worker from the jobs."""

import logging
from collections.abc import Callable
from threading import Thread

from django.db import connections


def in_background(work: Callable[[], None]) -> Thread:
    def run() -> None:
        try:
            work()
        except Exception:
            logging.getLogger(__name__).exception("A notification failed.")
        finally:
            connections.close_all()

    thread = Thread(target=run, name="notification", daemon=True)
    thread.start()
    return thread
