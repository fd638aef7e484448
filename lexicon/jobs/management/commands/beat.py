from typing import Any

from django.conf import settings

from lexicon import commands
from lexicon.celery import app
from lexicon.errors import UserError


class Command(commands.Command):
    help = "Run the schedules of a team installation, with Celery beat. One is enough."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise UserError("TERMLOOM_REDIS_URL is not set. An embedded installation runs its schedules in `serve`.")
        app.start(["--quiet", "beat", "--max-interval=2"])
