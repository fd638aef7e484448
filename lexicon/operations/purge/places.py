"""How a purge names a row to people. A table or column that is not listed goes by its name in the database."""

from django.db import models

from lexicon.messages import Message, Text, in_context, message

_TABLES = {
    "assignment": in_context("table", "Assignment"),
    "changeset": in_context("table", "Changeset"),
    "cluster": in_context("table", "Cluster"),
    "comment": in_context("table", "Comment"),
    "decision": in_context("table", "Decision"),
    "dismissal": in_context("table", "Dismissed finding"),
    "flag": in_context("table", "Flag"),
    "job": in_context("table", "Job"),
    "post": in_context("table", "Post"),
    "question": in_context("table", "Question"),
    "release": in_context("table", "Release"),
    "revision": in_context("table", "Entry"),
    "step": in_context("table", "Step"),
    "term": in_context("table", "Entry"),
    "wordpair": in_context("table", "Word pair"),
}
_COLUMNS = {
    "amendments": in_context("column", "proposed changes"),
    "context": in_context("column", "contexts"),
    "contexts": in_context("column", "contexts"),
    "definition": in_context("column", "definition"),
    "extras": in_context("column", "imported fields"),
    "labels": in_context("column", "labels"),
    "note": in_context("column", "note"),
    "passages": in_context("column", "hashes of its segment"),
    "quotation": in_context("column", "quotation"),
    "reason": in_context("column", "reason"),
    "source": in_context("column", "source"),
    "target": in_context("column", "target"),
    "text": in_context("column", "text"),
}


def row_place(model: type[models.Model], number: object, column: str = "") -> Message:
    table: Text = _TABLES.get(str(model._meta.model_name), model.__name__)
    if not column:
        return message("%(table)s %(number)s", table=table, number=number)
    return message("%(table)s %(number)s, %(column)s", table=table, number=number, column=_COLUMNS.get(column, column))
