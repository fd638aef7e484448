"""Brings the database up to date on first use, and after an upgrade."""

import hashlib
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import django
from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder

from lexicon.database import exclusive


def ensure_migrated() -> None:
    if _is_current():
        return
    with exclusive("migrate", wait=True):
        if _is_current():
            return
        if connection.vendor == "sqlite" and not connection.introspection.table_names():
            _create_sqlite()
        else:
            _migrate()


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


def _is_current() -> bool:
    return migration_files().keys() <= MigrationRecorder(connection).applied_migrations().keys()


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _create_sqlite() -> None:
    """Migrating from nothing takes seconds, so the blank result is cached and later homes start from a copy of it."""
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for key, path in migration_files().items():
        digest.update(repr(key).encode() + path.read_bytes())
    blank = settings.CACHE_DIR / f"blank-{digest.hexdigest()[:16]}.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode=WAL")
    if blank.exists():
        with closing(sqlite3.connect(f"{blank.as_uri()}?immutable=1", uri=True)) as source:
            source.backup(connection.connection)
        return
    _migrate()
    with suppress(OSError, sqlite3.Error):  # A cache that cannot be written only costs time.
        blank.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=blank.parent) as folder:
            draft = Path(folder, blank.name)
            with closing(sqlite3.connect(draft)) as target:
                connection.connection.backup(target)
            if _holds_nothing(draft):
                shutil.move(draft, blank)


def _holds_nothing(path: Path) -> bool:
    # A command that started a moment later may have written already, and its data must not seed other homes.
    with closing(sqlite3.connect(path)) as copy:
        return not copy.execute("SELECT 1 FROM auth_user UNION ALL SELECT 1 FROM access_lexicon").fetchone()
