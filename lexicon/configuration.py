"""Checks and defaults behind the settings. A wrong value is refused with the name of its variable."""

import fcntl
import logging
import os
import secrets
import stat
import zoneinfo
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ

from lexicon.errors import UserError

logger = logging.getLogger(__name__)

_SESSION = {
    # These end the session of a host that has vanished, and so free the steps it held, in about a minute.
    "tcp_keepalives_idle": 30,
    "tcp_keepalives_interval": 10,
    "tcp_keepalives_count": 3,
    # A step holds its lock in a session that is idle for as long as it computes.
    "idle_session_timeout": 0,
    # Compiling a query, like connecting, takes longer than most pages do.
    "jit": "off",
}
# With the system's keepalives, a query to a server that has vanished would wait for two hours.
_CLIENT = {"connect_timeout": 5, "keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_HOW_TO_SHARE = " If a scanner or colleagues need this folder, give it to their group with chgrp, and chmod it to 2770."


def prepare(folder: str) -> Path:
    home = Path(folder).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot use {home} as TERMLOOM_HOME: {error.strerror}.") from error
    return home


def private_folder(folder: str | Path) -> Path:
    """It is made if it can be. Not every host needs it, and whatever does will say so."""
    path = Path(folder).expanduser().resolve()
    with suppress(OSError):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    make_private(path)
    return path


def make_private(path: Path) -> None:
    """Shut other accounts out. The set-group-ID bit marks a folder that an administrator shares with its group."""
    with suppress(OSError):  # It is not there, or is another account's, such as a mounted share.
        mode = stat.S_IMODE(path.stat().st_mode)
        private = mode & ~(stat.S_IRWXO if mode & stat.S_ISGID else stat.S_IRWXO | stat.S_IRWXG)
        if private != mode and not mode & stat.S_ISVTX:  # A folder such as /tmp is everybody's.
            path.chmod(private)
            if mode & ~private & _reaching(path):
                advice = _HOW_TO_SHARE if path.is_dir() else ""
                logger.warning("Closed %s to other accounts: its mode was %o and is %o.%s", path, mode, private, advice)


def _reaching(path: Path) -> int:
    """The permission bits that matter, given the folders above."""
    modes = [parent.stat().st_mode for parent in path.parents]
    group = all(mode & (stat.S_IXGRP | stat.S_IXOTH) for mode in modes)
    return stat.S_IRWXG * group | stat.S_IRWXO * all(mode & stat.S_IXOTH for mode in modes)


def secret_key(home: Path) -> str:
    path = home / "secret_key"
    if not (path.exists() and path.stat().st_size):
        with os.fdopen(os.open(path, os.O_CREAT | os.O_RDWR, 0o600), "r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX)  # Two commands that start together end with the same key.
            if not file.read():
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
    return path.read_text().strip()


def database(url: str, home: Path, *, team: bool) -> dict[str, Any]:
    if not url:
        if team:
            raise UserError("TERMLOOM_REDIS_URL is set without TERMLOOM_DATABASE_URL: Celery workers need PostgreSQL.")
        path = home / "termloom.sqlite3"
        with suppress(OSError):  # SQLite would make it readable by all. Its log takes the database's permissions.
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        for suffix in ("", "-wal", "-shm"):
            make_private(path.with_name(path.name + suffix))
        pragmas = ["synchronous=FULL", "cache_size=-65536", "journal_size_limit=67108864"]
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(path),
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 120,
                "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise UserError("TERMLOOM_DATABASE_URL must look like postgresql://user:password@host:5432/name.")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    given = config.get("OPTIONS", {})
    session = " ".join(f"-c {name}={value}" for name, value in _SESSION.items())
    config["OPTIONS"] = _CLIENT | given | {"options": f"{session} {given.get('options', '')}".strip()}
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def redis_url(url: str) -> str:
    """Celery checks no certificate unless the address says so."""
    if not url.lower().startswith("rediss://"):
        return url
    address, _, query = url.partition("?")
    options = {"ssl_cert_reqs": "required", **dict(parse_qsl(query))}
    if options["ssl_cert_reqs"] not in ("required", "optional", "none"):
        raise UserError("ssl_cert_reqs in TERMLOOM_REDIS_URL must be required, optional or none.")
    if options["ssl_cert_reqs"] != "none":
        options.setdefault("ssl_check_hostname", "true")
    return f"{address}?{urlencode(options)}"


def number(env: environ.Env, name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise UserError(f"TERMLOOM_{name} must be a whole number above 0, not {text!r}.")
    return int(text)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def time_zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise UserError(f"TERMLOOM_TIME_ZONE must be a name such as Asia/Tokyo, not {name!r}.") from error


def site_url(url: str) -> str:
    url = url.rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise UserError(f"TERMLOOM_URL must look like https://terms.example.com, with no path, not {url!r}.")
    return url


def mail(url: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if urlsplit(url).scheme not in environ.Env.EMAIL_SCHEMES:
        raise UserError("TERMLOOM_EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return {"EMAIL_TIMEOUT": 20, **environ.Env.email_url_config(url)}


def oidc_client(env: environ.Env) -> dict[str, Any]:
    if not env.str("OIDC_CLIENT_ID", ""):
        raise UserError("TERMLOOM_OIDC_ISSUER is set without TERMLOOM_OIDC_CLIENT_ID.")
    return {
        "provider_id": "sso",
        "name": env.str("OIDC_NAME", "") or "Single sign-on",
        "client_id": env.str("OIDC_CLIENT_ID"),
        "secret": env.str("OIDC_CLIENT_SECRET", ""),
        "settings": {"server_url": env.str("OIDC_ISSUER").rstrip("/")},
    }
