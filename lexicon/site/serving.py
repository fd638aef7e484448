"""The site on its production server, with the embedded worker beside it."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import waitress
from django.conf import settings
from django.db import connections
from django.urls import get_resolver

from lexicon.errors import UserError
from lexicon.operations.servers import Service
from lexicon.site.accounts import first_account_path
from lexicon.wsgi import application

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(host: str, port: int, threads: int) -> None:
    server = _listen(host, port, threads)
    _ = get_resolver().url_patterns  # Loads the views now rather than during the first request.
    gc.freeze()  # A full collection would otherwise go through all that is loaded, while a request waits.
    _greet(host, port)
    connections.close_all()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with nullcontext() if settings.REDIS_URL else _embedded_worker():
        server.run()


def _listen(host: str, port: int, threads: int) -> Any:
    if not 0 < port < 65536 or threads < 1:
        raise UserError("--port must be from 1 to 65535, and --threads 1 or more.")
    proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}
    try:
        return waitress.create_server(
            application,
            host=host,
            port=port,
            threads=threads,
            ident="",
            max_request_body_size=settings.MAX_UPLOAD_BYTES,
            connection_limit=500,
            asyncore_use_poll=True,
            **(proxy if settings.BEHIND_TLS_PROXY else {}),
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from error


def _greet(host: str, port: int) -> None:
    reachable = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    url = settings.SITE_URL or f"http://{reachable}:{port}"
    lines = [f"Termloom is at {url}/ (Ctrl-C stops it)."]
    if path := first_account_path():
        lines += ["There is no administrator yet. Open this link to choose a name and a password:", f"  {url}{path}"]
    else:
        lines.append("Sign in there. If a password is lost, `termloom account NAME` prints a link that sets a new one.")
    if host not in _LOOPBACK and not settings.SITE_URL:
        lines.append("To let other machines in, set TERMLOOM_URL to the address they will use.")
    print("\n".join(lines), flush=True)


@contextmanager
def _embedded_worker() -> Iterator[None]:
    """A process of its own, so that mining neither slows the pages nor can take the site down with it."""
    worker = Service("The worker", [sys.executable, "-P", "-m", "lexicon", "worker", "--parent", str(os.getpid())])
    stopping = threading.Event()

    def revive() -> None:
        while not stopping.wait(2):
            if not worker.is_running:
                worker.start()

    keeper = threading.Thread(target=revive, daemon=True)
    with worker:
        keeper.start()
        try:
            yield
        finally:
            stopping.set()
            keeper.join()
