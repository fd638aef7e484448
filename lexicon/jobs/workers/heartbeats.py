import socket
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from lexicon.jobs.models import Heartbeat

INTERVAL = timedelta(seconds=10)
_SILENCE = timedelta(seconds=60)


def record(role: Heartbeat.Role) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(role=role, host=socket.gethostname(), seen=timezone.now())],
        update_conflicts=True,
        unique_fields=["role", "host"],
        update_fields=["seen"],
    )


def last_seen(role: Heartbeat.Role, host: str | None = None) -> datetime | None:
    beats = Heartbeat.objects.filter(role=role, **({"host": host} if host else {}))
    seen: datetime | None = beats.aggregate(last=Max("seen"))["last"]
    return seen


def is_alive(role: Heartbeat.Role, host: str | None = None) -> bool:
    seen = last_seen(role, host)
    return seen is not None and timezone.now() - seen < _SILENCE
