from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class ReviewConfig(AppConfig):
    name = "lexicon.review"

    def ready(self) -> None:
        post_migrate.connect(_recompute_keys, sender=self)
        post_save.connect(_count_changeset, sender="termbase.Changeset")


def _count_changeset(instance: Any, **_: Any) -> None:
    """A changeset is published by being saved with its number."""
    from lexicon.review.queue.counts import count_changeset

    if instance.number:
        count_changeset(instance)


def _recompute_keys(plan: list[tuple[Any, bool]] | None = None, **_: Any) -> None:
    """New rules for keys come with a new version of Termloom, and so with a migration."""
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from lexicon.review.key_recomputation import recompute_keys

    # After a migration to anything but the latest state, the tables may not be those of today's models.
    if plan and not (executor := MigrationExecutor(connection)).migration_plan(executor.loader.graph.leaf_nodes()):
        recompute_keys()
