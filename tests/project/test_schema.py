import pytest

from tests.installation import Installation

# Names of constraints, the order of columns and the width of ids depend on a table's history, and mean nothing.
DESCRIBE = """
    from django.db import connection
    look, cursor, facts = connection.introspection, connection.cursor(), []
    for table in look.table_names():
        for column in look.get_table_description(cursor, table):
            kind = look.get_field_type(column.type_code, column).replace("BigAuto", "Auto")
            size = kind == "CharField" and column.display_size
            facts.append([table, column.name, kind, size, column.null_ok, column.default])
        for rule in look.get_constraints(cursor, table).values():
            facts.append([table, *map(rule.get, ["columns", "primary_key", "unique", "foreign_key", "check", "type"])])
    for query in ["SELECT app, name FROM django_migrations", "SELECT codename FROM auth_permission"]:
        cursor.execute(query)
        facts += cursor.fetchall()
    print(json.dumps(sorted({str(fact) for fact in facts})))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_new_database_equals_one_made_by_every_migration(request, tmp_path, database):
    def installation(name):
        url = request.getfixturevalue("postgres").create_database(name) if database == "postgresql" else ""
        return Installation(tmp_path / name, DATABASE_URL=url)

    replayed = installation("replayed")
    replayed("migrate", "--skip-checks", check=True)
    assert set(installation("created").python(DESCRIBE)) == set(replayed.python(DESCRIBE))
