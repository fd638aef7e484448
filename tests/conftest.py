import gc
import os
import shutil
import signal
import tempfile
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

import environ
import hypothesis
import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import connection

from benchmarks.support.object_store import ObjectStore
from lexicon import storage_url
from lexicon.access.models import Lexicon, Member, Role
from lexicon.operations.servers import NotInstalledError, Postgres, Redis
from lexicon.schema import ensure_migrated
from tests.installation import Installation, copy_migrated_database, create_migrated_database, missing
from tests.skips import SHARED

hypothesis.settings.register_profile("termloom", derandomize=True, deadline=None, database=None, max_examples=50)
hypothesis.settings.load_profile("termloom")


def pytest_configure(config):
    config.addinivalue_line("markers", "one_database(vendor=sqlite): a long test, whose queries others run on both")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # A run that is timed out still stops its servers.


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL repeats only the tests that use the database."""

    def runs_here(item):
        if marker := item.get_closest_marker("one_database"):
            return connection.vendor == (*marker.args, "sqlite")[0]
        uses = {"db", "transactional_db", "live_server"} & set(item.fixturenames)
        return connection.vendor == "sqlite" or uses or item.get_closest_marker("django_db")

    config.hook.pytest_deselected(items=[item for item in items if not runs_here(item)])
    items[:] = filter(runs_here, items.copy())


def pytest_collection_finish():
    # The collector would otherwise go through every module and test, again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _serve(server):
    # Not under pytest's own folder, which the postgres account cannot enter when the tests run as root.
    with tempfile.TemporaryDirectory(prefix="termloom-server-") as folder:
        try:
            service = server(Path(folder))
        except NotInstalledError as error:
            missing(str(error))
        with service:
            yield service


@pytest.fixture(scope="session")
def postgres():
    yield from _serve(lambda folder: Postgres(folder, durable=False))


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    return postgres.create_database(f"test_{uuid.uuid4().hex}")


@pytest.fixture
def redis_server():
    yield from _serve(Redis)


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture(scope="session", autouse=True)
def _launched_store(request):
    """SeaweedFS idles for 15 seconds before it takes writes, so it starts with the first test."""
    with ExitStack() as stack:
        store = None
        if any({"object_store", "either_storage"} & set(item.fixturenames) for item in request.session.items):
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="termloom-server-"))
            with suppress(NotInstalledError):
                store = ObjectStore(Path(folder))
                stack.callback(store.stop)
                store.launch()
        yield store


@pytest.fixture(scope="session")
def object_store(_launched_store):
    if _launched_store is None:
        yield from _serve(ObjectStore)
    else:
        _launched_store.start()
        yield _launched_store


@pytest.fixture
def use_storage(settings):
    """`use_storage(url)` points this process at a bucket, or with no URL at its folder again."""

    def use_storage(url=""):
        settings.STORAGES = settings.STORAGES | {"default": storage_url.storage(url, "")}

    return use_storage


@pytest.fixture
def bucket(object_store, use_storage, monkeypatch):
    """The storage is an empty bucket, whose URL this is."""
    monkeypatch.setattr("lexicon.storage.bucket.BucketStorage._trust", 0)
    use_storage(url := object_store.url())
    return url


@pytest.fixture(params=["folder", "bucket"])
def either_storage(request):
    if request.param == "bucket":
        request.getfixturevalue("bucket")


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """The test database is a copy of a new user's. On SQLite it is a file, so that threads and locks are real."""
    if connection.vendor == "postgresql":
        config = environ.Env.db_url_config(create_migrated_database(request.getfixturevalue("postgres"), "tests"))
        connection.settings_dict.update({key: config[key] for key in ("NAME", "USER", "PASSWORD", "HOST", "PORT")})
    else:
        connection.settings_dict["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
        connection.close()
        copy_migrated_database(Path(connection.settings_dict["NAME"]))
    with django_db_blocker.unblock():
        ensure_migrated()
    yield
    with django_db_blocker.unblock():
        connection.close()


@pytest.fixture(autouse=True)
def _own_folders(settings):
    home = Path(settings.HOME_DIR, uuid.uuid4().hex)
    settings.MEDIA_ROOT, settings.INBOX_ROOT = home / "files", home / "inbox"
    cache.clear()


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("The evaluation data is not at ../shared.")
    return SHARED


@pytest.fixture
def termloom(tmp_path):
    """`termloom("extract", path, ...)` runs the command on an embedded installation of its own."""
    copy_migrated_database(tmp_path / "home/termloom.sqlite3")
    with Installation(tmp_path / "home") as installation:
        yield installation


@pytest.fixture(scope="session")
def _migrated_template(postgres):
    create_migrated_database(postgres, "migrated")
    return "migrated"


@pytest.fixture
def migrated_postgres_url(postgres, _migrated_template):
    return postgres.create_database(f"test_{uuid.uuid4().hex}", _migrated_template)


@pytest.fixture
def team(tmp_path, migrated_postgres_url, redis_url):
    """An installation on PostgreSQL and Redis. Call `team.worker()`, `team.beat()` and `team.serve()` as needed."""
    with Installation(tmp_path / "team", DATABASE_URL=migrated_postgres_url, REDIS_URL=redis_url) as installation:
        yield installation


@pytest.fixture
def browser():
    # One per test: while Playwright runs, its event loop makes this thread look asynchronous to Django and asyncio.
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        missing("Chromium is not installed (apt install chromium).")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(live_server, transactional_db, browser):
    """A page whose relative URLs go to the live server. A script error or a policy violation fails the test."""
    context = browser.new_context(base_url=live_server.url, viewport={"width": 1400, "height": 900})
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def sign_in(page, client, live_server):
    """`sign_in(user)` signs the page in without the form."""

    def sign_in(user):
        client.force_login(user)
        page.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])

    return sign_in


@pytest.fixture
def lexicon(db):
    return Lexicon.objects.create(name="Acme", slug="acme")


def _member(lexicon, name, role):
    user = User.objects.create_user(name, f"{name}@example.com", "correct horse battery")
    Member.objects.create(lexicon=lexicon, user=user, role=role)
    return user


@pytest.fixture
def curator(lexicon):
    return _member(lexicon, "curator", Role.CURATOR)


@pytest.fixture
def reviewer(lexicon):
    return _member(lexicon, "reviewer", Role.REVIEWER)


@pytest.fixture
def viewer(lexicon):
    return _member(lexicon, "viewer", Role.VIEWER)


@pytest.fixture
def outsider(db):
    """The curator of another client's lexicon."""
    return _member(Lexicon.objects.create(name="Elsewhere", slug="elsewhere"), "outsider", Role.CURATOR)
