"""Which addresses a webhook may have. The host that is checked here is the very one that is connected to."""

import re
from typing import NamedTuple

from django.conf import settings

from lexicon.errors import UserError
from lexicon.messages import message

LONGEST_URL = 2000
# Stricter than a URL parser, which guesses at backslashes, spaces and credentials.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?(?P<path>[/?][!-\"$-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str


def allowed_address(url: str) -> Address:
    """A host that is allowed without a port is allowed on its scheme's own port alone."""
    parts = _URL.fullmatch(url)
    if not parts or len(url) > LONGEST_URL or not 0 < int(parts["port"] or 1) < 65536:
        raise UserError(message("Give an http or https address in ASCII, with no spaces, user name or fragment."))
    scheme, host = parts["scheme"].lower(), parts["host"].lower()
    port = int(parts["port"] or _PORTS[scheme])
    names = [f"{host}:{port}", *([host] if port == _PORTS[scheme] else [])]
    if not set(names) & set(settings.WEBHOOK_HOSTS):
        raise UserError(message("An administrator has not allowed webhooks to reach %(host)s.", host=names[-1]))
    path = parts["path"] or ""
    return Address(scheme == "https", host.strip("[]"), port, path if path.startswith("/") else f"/{path}")
