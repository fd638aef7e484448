import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.core.management import call_command, get_commands

from lexicon.cli import COMMANDS, main
from lexicon.errors import UserError
from lexicon.operations.servers import free_port
from tests.installation import Installation


def test_the_overview_lists_exactly_the_products_commands():
    listed = {name for group in COMMANDS.values() for name in group}
    assert listed == {name for name, app in get_commands().items() if app.startswith("lexicon.")}


def test_the_overview_loads_no_django_and_makes_no_home(tmp_path):
    termloom = Installation(tmp_path / "home")
    done = termloom("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "extract" in done.stdout
    assert "django" not in done.stderr
    assert not termloom.home.exists()


def test_the_overview_sets_each_command_apart_from_its_summary(termloom):
    rows = [line.split(maxsplit=1) for line in termloom("--help").stdout.splitlines() if line.startswith("  ")]
    assert rows == [list(command) for group in COMMANDS.values() for command in group.items()]


def test_no_page_loads_the_heavy_libraries(termloom):
    loaded = termloom.python("import sys, lexicon.urls; print(json.dumps(list(sys.modules)))")
    assert not {"numba", "fugashi", "rjieba", "scipy", "sklearn"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["extrct"], "Did you mean extract?"),
        (["jobs", "--retry", "seven"], "invalid int value: 'seven'"),
        (["restore", "absent.zip"], "absent.zip: No such file or directory"),
    ],
)
def test_a_mistake_gives_one_line_and_status_2(monkeypatch, capsys, arguments, cause):
    monkeypatch.setattr(sys, "argv", ["termloom", *arguments])
    with pytest.raises(SystemExit) as exit_:
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert (exit_.value.code, cause in line) == (2, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [("THREADS", "two"), ("DATABASE_URL", "mysql://x"), ("REDIS_URL", "redis://x"), ("URL", "x"), ("TIME_ZONE", "x")],
)
def test_a_wrong_setting_is_named(termloom, name, value):
    done = termloom("jobs", env={f"TERMLOOM_{name}": value})
    (line,) = done.stderr.splitlines()
    assert (done.returncode, f"TERMLOOM_{name}" in line) == (2, True)


def test_a_postgresql_session_keeps_its_settings_beside_those_of_the_url_and_the_server(termloom, postgres_url):
    termloom.env["TERMLOOM_DATABASE_URL"] = f"{postgres_url}?options=-c%20work_mem%3D9MB"
    with psycopg.connect(postgres_url, autocommit=True) as session:
        session.execute(f"ALTER DATABASE {session.info.dbname} SET idle_session_timeout = '1h'")
    shown = termloom.python("""
        from django.db import connection
        with connection.cursor() as cursor:
            cursor.execute("SELECT name, setting FROM pg_settings")
            print(json.dumps(dict(cursor.fetchall()) | connection.connection.info.get_parameters()))
    """)
    wanted = {"work_mem": "9216", "idle_session_timeout": "0", "tcp_keepalives_idle": "30", "keepalives_idle": "30"}
    assert {name: shown[name] for name in wanted} == wanted


def test_a_database_that_is_down_gives_one_line(termloom):
    done = termloom("jobs", env={"TERMLOOM_DATABASE_URL": f"postgresql://me:secret@127.0.0.1:{free_port()}/db"})
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "The database cannot be used" in line, "secret" in line) == (2, True, False)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_commands_that_start_together_share_one_first_use(request, tmp_path, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ""
    termloom = Installation(tmp_path / "home", DATABASE_URL=url)
    code = "from django.conf import settings; print(json.dumps([settings.SECRET_KEY, settings.DEBUG]))"
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(termloom.python, [code] * 2)
    assert first == second == [(termloom.home / "secret_key").read_text(), False]
    assert (termloom.home / "secret_key").stat().st_mode & 0o077 == 0


def test_the_deployment_checks_are_clean_behind_a_tls_proxy(termloom):
    done = termloom("check", "--deploy", "--fail-level=WARNING", env={"TERMLOOM_URL": "https://terms.example.com"})
    assert done.returncode == 0, done.stderr


@pytest.mark.django_db
def test_an_unknown_job_is_named():
    with pytest.raises(UserError, match="no job 7"):
        call_command("jobs", cancel=7)


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["extract", "check_terms", "glossary", "evaluate"])
def test_an_output_never_replaces_the_input(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (memory := tmp_path / "memory.tsv").write_text(text := "ja\tzh\n基板を洗う。\t清洗基板。\n", "utf-8")
    with pytest.raises(UserError, match="is also the input"):
        call_command(command, memory, "--source=ja", "--target=zh", "-o", "memory.tsv")
    assert memory.read_text("utf-8") == text


@pytest.mark.django_db
@pytest.mark.parametrize("command", ["import_terms", "check_terms", "evaluate"])
def test_an_old_excel_file_is_named_as_one(tmp_path, lexicon, command):
    (tmp_path / "terms.xls").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
    extra = [] if command == "evaluate" else ["--lexicon=acme"]
    with pytest.raises(UserError, match="old Office file"):
        call_command(command, tmp_path / "terms.xls", "--source=ja", "--target=zh", *extra)
