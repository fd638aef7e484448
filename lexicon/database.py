"""What differs between SQLite and PostgreSQL: bulk loading, locks, snapshots and ids."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, groupby
from typing import Any, cast

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection, connections, models, transaction
from django.db.models.expressions import RawSQL
from django.utils import timezone

from lexicon.batching import batches

_PARAMETERS = 999  # The most that every SQLite takes in a statement.
_BATCH_ROWS = 2000
_BATCH_BYTES = 2**20


def bulk_insert(model: type[models.Model], field_names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert rows of plain Python values, all or none. A foreign key is its id; fields left out get their default.

    `rows` may be lazy, but must not query the database: on PostgreSQL the connection is busy with COPY.
    """
    by_name = {name: field for field in model._meta.concrete_fields for name in (field.name, field.attname)}
    named = [by_name[name] for name in field_names]
    omitted = [
        field
        for field in model._meta.concrete_fields
        if field not in named
        and not (field.primary_key or field.generated or field.db_default is not models.NOT_PROVIDED)
    ]
    fields = named + omitted
    if omitted:
        defaults = [_default(field) for field in omitted]
        rows = ((*row, *defaults) for row in rows)
    if adapters := [(index, adapt) for index, field in enumerate(fields) if (adapt := _adapter(field))]:
        rows = _adapted(rows, adapters)
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # SQLite opens every index anew for each statement, so one takes many rows.
            for size, alike in groupby(batches(rows, _PARAMETERS // len(fields)), len):
                values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * size)
                parameters = (list(chain.from_iterable(batch)) for batch in alike)
                cursor.executemany(f"INSERT INTO {target} VALUES {values}", parameters)  # type: ignore[arg-type]


def _default(field: "models.Field[Any, Any]") -> Any:
    if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False):
        return timezone.now()
    return field.get_default()


def _adapter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, models.JSONField):
        encode = (field.encoder or json.JSONEncoder)().encode
        return lambda value: None if value is None and field.null else encode(value)
    is_custom = not type(field).__module__.startswith("django.")
    if is_custom or isinstance(field, models.DateField | models.TimeField | models.UUIDField | models.DurationField):
        return partial(field.get_db_prep_save, connection=connections["default"])
    return None


def _adapted(rows: Iterable[Sequence[Any]], adapters: list[tuple[int, Callable[[Any], Any]]]) -> Iterator[list[Any]]:
    for row in rows:
        values = list(row)
        for index, adapt in adapters:
            values[index] = adapt(values[index])
        yield values


class Among(models.Lookup[Any]):
    """`filter(Among("pk", ids))`, for thousands of integers. `pk__in` spends longer on its parameters than on rows."""

    prepare_rhs = False

    def __init__(self, field_name: str, values: Iterable[int]) -> None:
        super().__init__(models.F(field_name), ", ".join(f"{value:d}" for value in values) or "NULL")

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN ({self.rhs})", parameters


class Visible(models.Func):
    """The row's `writer` is published, and its `replacer`, if it has one, is not.

    `published` is the writers' column that is null until then. A page has some twenty such conditions, and as
    querysets their subqueries take Django longer to build than the database takes to run them.
    """

    output_field = models.BooleanField()

    def __init__(self, writer: str, replacer: str, writers: type[models.Model], published: str) -> None:
        super().__init__(writer, replacer)
        self._unpublished = f'(SELECT id FROM "{writers._meta.db_table}" WHERE "{published}" IS NULL)'

    def as_sql(self, compiler: Any, connection: Any, *arguments: Any, **options: Any) -> tuple[str, Any]:
        (writer, _), (replacer, _) = map(compiler.compile, self.source_expressions)
        return (
            f"({writer} NOT IN {self._unpublished} AND ({replacer} IS NULL OR {replacer} IN {self._unpublished}))",
            [],
        )


def few_distinct(rows: models.QuerySet[Any], field_name: str, within: tuple[str, list[int]] | None = None) -> list[str]:
    """The texts of a column that has only a few, in order: a step along its index each, where DISTINCT reads all.

    `within` is the index's leading column and its values, where the rows have several.
    """
    later = rows.filter(**{f"{field_name}__gt": RawSQL("found.value", [])})
    if within:
        later = later.filter(**{within[0]: RawSQL("found.part", [])})
    parts = ", ".join(f"({part:d})" for part in (within[1] if within else [0]))
    step, parameters = later.order_by(field_name).values(field_name)[:1].query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE found (part, value) AS (SELECT column1, CAST('' AS TEXT) FROM (VALUES {parts}) AS parts "
            f"UNION ALL SELECT part, CAST(({step}) AS TEXT) FROM found WHERE value IS NOT NULL) "
            "SELECT DISTINCT value FROM found WHERE value > '' ORDER BY value",
            parameters,
        )
        return [value for (value,) in cursor]


def joined_ids(rows: models.QuerySet[Any]) -> str:
    """With commas, in no order. Millions come faster as text than as rows; a text holds about 100 million."""
    ids, parameters = rows.order_by().values("id").query.sql_with_params()
    join = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {join}(CAST(id AS TEXT), ',') FROM ({ids}) AS found", parameters)
        return cursor.fetchone()[0] or ""


def row_batches(rows: models.QuerySet[Any], *columns: str) -> Iterator[list[Any]]:
    """The primary key and these columns of every row, in order, with no cursor left open between two batches."""
    values = rows.order_by("pk").values_list("pk", *columns)
    size, remaining = 1, values
    while batch := list(remaining[:size]):
        yield batch
        # A row has from a few bytes to many megabytes, so the size of each batch follows from the one before.
        length = sum(len(value) for row in batch for value in row if isinstance(value, str | bytes | memoryview))
        if len(batch) < size:
            return
        size = max(1, min(8 * size, _BATCH_ROWS, size * _BATCH_BYTES // (length + 1)))
        remaining = values.filter(pk__gt=batch[-1][0])


def read_bytes(model: type[models.Model], pk: int, field_name: str) -> bytes:
    if not (rows := binary_rows(model._base_manager.filter(pk=pk), field_name)):
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return cast(bytes, rows[0][0])


def binary_rows(rows: models.QuerySet[Any], *columns: str) -> list[Any]:
    """For large binary values. Django would have PostgreSQL send them in hexadecimal."""
    query = rows.values_list(*columns)
    if connection.vendor != "postgresql":
        return list(query)
    from psycopg import Cursor

    connection.ensure_connection()
    with connection.wrap_database_errors, Cursor(connection.connection) as cursor:
        return cursor.execute(*query.query.sql_with_params(), binary=True).fetchall()


@contextmanager
def exclusive(name: str, *, wait: bool = False) -> Iterator[bool]:
    """Hold a named lock across the whole installation, outside any transaction. Yields whether it was had.

    The lock goes when its holder dies, so a free lock tells a dead worker from a slow one without any timeout.
    """
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
    with (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(key, wait) as had:
        yield had


@contextmanager
def _advisory_lock(key: int, wait: bool) -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", [key])
        had = cursor.fetchone()[0] is not False
    try:
        yield had
    finally:
        if had:
            with suppress(Error), connection.cursor() as cursor:  # A lost connection has dropped the lock itself.
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _file_lock(key: int, wait: bool) -> Iterator[bool]:
    path = settings.HOME_DIR / "locks" / f"{key:x}"
    path.parent.mkdir(exist_ok=True)
    while True:
        with path.open("ab") as file:
            if not locks.lock(file, locks.LOCK_EX | (0 if wait else locks.LOCK_NB)):
                yield False
                return
            # The last holder removed the file after we opened it, so this lock is on a file nobody else will find.
            if os.fstat(file.fileno()).st_nlink == 0:
                continue
            try:
                yield True
            finally:
                path.unlink()
            return


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it was at one moment, without holding up its writers."""
    if connection.vendor == "postgresql":
        with transaction.atomic(durable=True), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # atomic() would begin IMMEDIATE, which takes the one write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def last_id(model: type[models.Model]) -> int | None:
    """The highest id that the table has ever given out."""
    if not model._meta.auto_field:
        return None
    table, column = model._meta.db_table, model._meta.auto_field.column
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cast(int | None, cursor.fetchone()[0])


def set_last_id(model: type[models.Model], value: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, value])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, value])


def drop_tables(tables: Iterable[str]) -> None:
    with connection.schema_editor() as editor:
        for table in tables:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
