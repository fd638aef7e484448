"""Finding terms by a part of their search key.

A trigram index cannot serve 膜 or 基板, so PostgreSQL gets an index of every character and pair of characters.
SQLite scans the keys in their own index, which is quick at the sizes that it is used for.
"""

from typing import Literal

from django.db import connection
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import BooleanField, QuerySet, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import StrIndex, Trim

from lexicon.termbase.models import Term

# It is not marked PARALLEL SAFE: workers would return the first hits in another order each time.
_CREATE = [
    """CREATE OR REPLACE FUNCTION termbase_grams(key text) RETURNS text[] LANGUAGE sql IMMUTABLE STRICT COST 5000
    AS 'SELECT string_to_array(key, NULL)
    || ARRAY(SELECT substr(key, at, 2) FROM generate_series(1, length(key) - 1) at)'""",
    'CREATE INDEX term_by_grams ON termbase_term USING gin ((termbase_grams(search_key) COLLATE "C"))',
]
_CREATE_FOR_READINGS = """CREATE INDEX term_by_reading_grams ON termbase_term
    USING gin ((termbase_grams(reading_key) COLLATE "C")) WHERE reading_key > ''"""
# The subquery hides the grams from the planner. Were it to see a common one, it would scan the table for it.
_HAS_GRAMS = 'termbase_grams(termbase_term.{column}) COLLATE "C" @> (SELECT %s::text[])'


def create_index(_apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        for statement in _CREATE:
            editor.execute(statement)


def drop_index(_apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP FUNCTION termbase_grams CASCADE")


def create_reading_index(_apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute(_CREATE_FOR_READINGS)


def drop_reading_index(_apps: object, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP INDEX term_by_reading_grams")


def containing(
    terms: QuerySet[Term], part: str, languages: list[str], column: Literal["search_key", "reading_key"] = "search_key"
) -> QuerySet[Term]:
    terms = terms.alias(found_at=StrIndex(column, Value(part))).filter(found_at__gt=0)
    if column == "reading_key":
        terms = terms.filter(reading_key__gt="")  # The condition of its indexes.
    elif connection.vendor != "postgresql":
        # Naming the languages leads SQLite to the index that holds the keys.
        return terms.filter(language__in=languages)
    # The database would read that whole index as well, unless the language is put out of its reach.
    terms = terms.alias(code=Trim("language")).filter(code__in=languages)
    if connection.vendor != "postgresql":
        return terms
    grams = sorted({part[at : at + 2] for at in range(len(part) - 1)}) or [part]
    return terms.filter(RawSQL(_HAS_GRAMS.format(column=column), [grams], output_field=BooleanField()))
