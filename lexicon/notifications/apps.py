from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save


class NotificationsConfig(AppConfig):
    name = "lexicon.notifications"

    def ready(self) -> None:
        """Jobs and releases lie below this part, and cannot call it."""
        post_save.connect(_job_saved, sender="jobs.Job")
        post_save.connect(_release_saved, sender="termbase.Release")


def _job_saved(instance: Any, update_fields: frozenset[str] | None, **_: Any) -> None:
    if instance.kind == "ingestion" and instance.finished and "state" in (update_fields or ()):
        from lexicon.notifications.webhooks.events import ingestion_ended

        ingestion_ended(instance)


def _release_saved(instance: Any, created: bool, **_: Any) -> None:
    if created:
        from lexicon.notifications.webhooks.events import release_created

        release_created(instance)
