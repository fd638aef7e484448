"""Ridding the database's files, indexes and statistics of rows that were deleted or overwritten."""

import time
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.db import connection
from django.db.backends.utils import CursorWrapper

from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.schema import stored_models

if TYPE_CHECKING:
    import psycopg

# Seconds to wait for a reader, such as a backup, that still sees the old rows.
_PATIENCE = 600
_OLDER_READERS = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) <= %(now)s::xid8 OR EXISTS (
        SELECT FROM pg_stat_activity WHERE (datname = current_database() OR datname IS NULL)
        AND pid <> pg_backend_pid() AND backend_type IS DISTINCT FROM 'autovacuum worker'
        AND age(backend_xmin) >= age(%(now)s::xid8::xid)
    ) OR EXISTS (SELECT FROM pg_replication_slots WHERE age(xmin) >= age(%(now)s::xid8::xid))
"""
_LOG_FILES_AHEAD = """
    SELECT name FROM pg_ls_waldir()
    WHERE length(name) = 24 AND name COLLATE "C" >= pg_walfile_name(pg_current_wal_insert_lsn())
"""
_TEXT_STATISTICS = """
    SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute JOIN pg_stats USING (attname)
    WHERE attrelid = %s::regclass AND tablename = %s AND schemaname = current_schema()
    AND atttypid IN ('text'::regtype, 'varchar'::regtype, 'jsonb'::regtype, 'bytea'::regtype)
"""


def compact() -> None:
    """Raises a UserError if old rows may be left. Inside a transaction it can do nothing."""
    if not connection.in_atomic_block:
        with connection.cursor() as cursor:
            (_compact_postgresql if connection.vendor == "postgresql" else _compact_sqlite)(cursor)


def _compact_sqlite(cursor: CursorWrapper) -> None:
    # Some builds keep samples of each index's keys there.
    if cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat4'").fetchone():
        cursor.execute("ANALYZE")
    cursor.execute("VACUUM")
    deadline = time.monotonic() + _PATIENCE
    while True:
        # Unlike TRUNCATE, PASSIVE holds up no writer while a reader keeps the old pages.
        busy, logged, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if not busy and copied == logged and not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return
        _pause(deadline)


def _compact_postgresql(cursor: CursorWrapper) -> None:
    """A plain VACUUM only marks space as free, so each table is written anew."""
    _wait_for_readers(cursor)
    for table in stored_models(apps):
        quoted = connection.ops.quote_name(table)
        _rewrite(cursor, quoted)
        cursor.execute(f"ANALYZE {quoted}")
        cursor.execute(f"SELECT FROM {quoted} LIMIT 1")
        if cursor.fetchone() is None:
            # ANALYZE leaves an empty table its old statistics. Restating a column's type drops them.
            cursor.execute(_TEXT_STATISTICS, [quoted, table])
            for column, kind in cursor.fetchall():
                cursor.execute(f"ALTER TABLE {quoted} ALTER {connection.ops.quote_name(column)} TYPE {kind}")
    _wait_for_readers(cursor)
    _rewrite(cursor, "pg_catalog.pg_statistic")
    with connection.wrap_database_errors:
        _clear_log(cursor.cursor)


def _clear_log(cursor: "psycopg.Cursor[Any]") -> None:
    """A checkpoint only renames old log files for reuse. Switching away from a file fills the rest with zeros."""
    from psycopg.errors import InsufficientPrivilege  # Slow to import, and SQLite does without.

    try:
        cursor.execute("SELECT pg_switch_wal()")
        cursor.execute("CHECKPOINT")
        for _ in cursor.execute(_LOG_FILES_AHEAD).fetchall():
            cursor.execute("SELECT pg_current_xact_id()")  # Without a new record, a switch does nothing.
            cursor.execute("SELECT pg_switch_wal()")
    except InsufficientPrivilege as error:
        [(account,)] = cursor.execute("SELECT quote_ident(current_user)").fetchall()
        grants = f"GRANT pg_checkpoint TO {account}; GRANT EXECUTE ON FUNCTION pg_switch_wal, pg_ls_waldir TO {account}"
        raise UserError(
            message(
                "Not purged: PostgreSQL's write-ahead log may still hold the text, as this account may not clear it. "
                "Have a superuser run `%(grants)s` in this database, and run the purge again.",
                grants=grants,
            )
        ) from error


def _rewrite(cursor: CursorWrapper, table: str) -> None:
    def file_number() -> object:
        cursor.execute("SELECT pg_relation_filenode(%s::regclass)", [table])
        return cursor.fetchone()

    before = file_number()
    cursor.execute(f"VACUUM FULL {table}")
    if file_number() == before:  # It only warns of a table that it may not touch.
        raise UserError(
            message(
                "Not purged: PostgreSQL's files may still hold the text, as this account may not rewrite %(table)s. "
                "Make it the owner of the database and its tables, and run the purge again.",
                table=table,
            )
        )


def _wait_for_readers(cursor: CursorWrapper) -> None:
    """A rewrite keeps every deleted row that an open transaction can still see."""
    deadline = time.monotonic() + _PATIENCE
    cursor.execute("SELECT pg_current_xact_id()::text")
    [now] = cursor.fetchone()
    while True:
        cursor.execute(_OLDER_READERS, {"now": now})
        if not cursor.fetchone()[0]:
            return
        _pause(deadline)


def _pause(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise UserError(
            message(
                "Not purged: the database's files still hold the text, for a backup or another reader that began "
                "earlier. Run the purge again when that has ended."
            )
        )
    time.sleep(0.2)
