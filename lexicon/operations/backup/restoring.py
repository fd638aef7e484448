import json
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.files import File
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from lexicon.database import bulk_insert, drop_tables, exclusive, set_last_id
from lexicon.errors import UserError
from lexicon.operations.backup.archive import FORMAT, MANIFEST, TRANSIENT_TABLES
from lexicon.schema import ensure_migrated, migration_files, stored_models
from lexicon.storage import storage

# These have rows as soon as any command or worker has run.
_SELF_FILLING = ("django_migrations", "django_content_type", "auth_permission", "django_celery_beat_", "sqlite_stat")
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, KeyError, TypeError, ValueError)


def restore_backup(path: Path) -> dict[str, Any]:
    """Fill an empty installation, with all of the archive or none of it. Returns the manifest.

    The rows go into the schema they were taken from, and the migrations since then carry them forward.
    """
    manifest = _verify(path)
    _require_empty()
    storage.check_writable()  # A store that cannot be used says so before minutes are spent on the rows.
    migrations = {(app, name) for app, name in manifest["migrations"]}
    # A new database is built straight to an earlier archive's schema.
    if migrations == migration_files().keys() or connection.introspection.table_names():
        ensure_migrated()
    try:
        with exclusive("migrate", wait=True), ZipFile(path) as archive:
            _require_empty()
            models_then = stored_models(_rebuild_schema(migrations))
            _load(archive, manifest, models_then)
    except (DataError, IntegrityError) as error:
        cause = " ".join(str(error).splitlines())
        raise UserError(f"{path} was not restored, as the database refused a row: {cause}") from error
    except (KeyError, ValueError, ValidationError) as error:
        raise UserError(f"{path} is damaged: its tables do not fit their description ({error}).") from error
    ensure_migrated()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return manifest


def _verify(path: Path) -> dict[str, Any]:
    """Read the whole archive against its checksums and its manifest, before anything is touched."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
            known = migration_files()
            if manifest["format"] > FORMAT or any(tuple(key) not in known for key in manifest["migrations"]):
                raise UserError(
                    f"{path} was made by a later Termloom ({manifest['termloom']}). Upgrade this one first."
                )
            if member := archive.testzip():
                raise BadZipFile(f"{member} does not match its checksum")
            for name, table in manifest["tables"].items():
                with archive.open(f"tables/{name}.jsonl") as lines:
                    if sum(1 for _ in lines) != table["rows"]:
                        raise BadZipFile(f"rows of {name} are missing")
            for name in manifest["files"]:
                archive.getinfo(f"files/{name}")
                if name.startswith("/") or ".." in PurePosixPath(name).parts:
                    raise BadZipFile(f"{name!r} would lie outside the storage")
        except _DAMAGE as error:
            raise UserError(f"{path} is damaged, or is not a Termloom backup: {error}") from error
    return manifest


def _require_empty() -> None:
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table.startswith(_SELF_FILLING) or table in TRANSIENT_TABLES:
                continue
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                raise UserError(
                    f"The database is not empty ({table} has rows). "
                    "Restore into a new TERMLOOM_HOME, or into a new PostgreSQL database."
                )


def _rebuild_schema(migrations: set[tuple[str, str]]) -> Apps:
    if migrations == migration_files().keys():
        return apps
    drop_tables({*stored_models(apps), "django_migrations"}.intersection(connection.introspection.table_names()))
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    plan = [key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf) if key in migrations]
    state = executor.migrate(None, plan=[(graph.nodes[key], False) for key in dict.fromkeys(plan)])
    return state.apps


def _load(archive: ZipFile, manifest: dict[str, Any], by_table: dict[str, type[models.Model]]) -> None:
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(by_table)))
        for name, table in manifest["tables"].items():
            model = by_table[name]
            bulk_insert(model, table["columns"], _rows(archive, model, table["columns"]))
            # Ids of deleted rows stay used: history and mining still refer to them.
            if table["last_id"]:
                set_last_id(model, table["last_id"])
        for name in manifest["files"]:
            with archive.open(f"files/{name}") as member:
                storage.save(name, File(member))


def _rows(archive: ZipFile, model: type[models.Model], columns: list[str]) -> Iterator[list[Any]]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    parsers = [fields[column].to_python for column in columns]
    with archive.open(f"tables/{model._meta.db_table}.jsonl") as lines:
        for line in lines:
            values = zip(parsers, json.loads(line), strict=True)
            yield [parse(value) if isinstance(value, str) else value for parse, value in values]
