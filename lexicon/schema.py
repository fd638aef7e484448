"""Brings the database up to date on first use, and after an upgrade."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import call_command
from django.db import connection, migrations, models
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from lexicon.database import exclusive


class Relabelling(migrations.Migration):
    """A migration that changes no table. Django would build every model anew for each field, which takes seconds."""

    def apply(self, project_state: ProjectState, schema_editor: Any, collect_sql: bool = False) -> ProjectState:
        vars(project_state).pop("apps", None)
        return self.mutate_state(project_state, preserve=False)


def ensure_migrated() -> None:
    if connection.vendor == "sqlite":
        _use_write_ahead_log()
    if _is_current():
        return
    with exclusive("migrate", wait=True):
        if not _is_current():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def migration_files() -> dict[tuple[str, str], Path]:
    """Every migration by app and name. Django's loader would import them all, at each start of each command."""
    return {
        (app.label, path.stem): path
        for app in apps.get_app_configs()
        for path in sorted(Path(app.path, "migrations").glob("[!_~]*.py"))
    }


def stored_models(registry: Apps) -> dict[str, type[models.Model]]:
    """Every model that has a table of its own, by the table's name."""
    every = registry.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.managed and not model._meta.proxy}


def _use_write_ahead_log() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode")
        if cursor.fetchone() != ("wal",):
            # When two connections switch at once, SQLite fails one of them without waiting.
            with exclusive("migrate", wait=True):
                cursor.execute("PRAGMA journal_mode=WAL")
                cursor.fetchone()


def _is_current() -> bool:
    return migration_files().keys() <= MigrationRecorder(connection).applied_migrations().keys()
