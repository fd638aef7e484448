"""One signed POST, within one deadline. http.client knows neither proxies nor redirects, which is why it is used."""

import hashlib
import hmac
import http.client
import socket
import ssl
import time
from contextlib import closing, suppress
from threading import Timer

from lexicon.errors import UserError
from lexicon.notifications.models import Delivery
from lexicon.notifications.webhooks.addresses import Address, allowed_address

DEADLINE_SECONDS = 10.0
Result = Delivery.Result


def post(delivery: Delivery) -> tuple[Result, int | None]:
    """What came of it, and the status of the answer if there was one."""
    try:
        address = allowed_address(delivery.webhook.url)
    except UserError:
        return Result.NOT_ALLOWED, None
    deadline = time.monotonic() + DEADLINE_SECONDS
    try:
        status = _exchange(address, delivery.body.encode(), _headers(delivery), deadline)
    except ssl.SSLCertVerificationError:
        return Result.CERTIFICATE, None
    except (OSError, http.client.HTTPException, UnicodeError) as error:  # The last is a host with an empty label.
        is_late = isinstance(error, TimeoutError) or time.monotonic() >= deadline
        return Result.TIMEOUT if is_late else Result.UNREACHABLE, None
    return {2: Result.DELIVERED, 3: Result.REDIRECTED}.get(status // 100, Result.REFUSED), status


def _headers(delivery: Delivery) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signature = hmac.new(delivery.webhook.secret.encode(), f"{timestamp}.{delivery.body}".encode(), hashlib.sha256)
    return {
        "Content-Type": "application/json",
        "User-Agent": "Termloom",
        "Connection": "close",
        "Termloom-Timestamp": timestamp,
        "Termloom-Signature": f"sha256={signature.hexdigest()}",
    }


def _exchange(address: Address, body: bytes, headers: dict[str, str], deadline: float) -> int:
    # A socket's timeout is for each read, so a server that drips would never meet it. The timer cuts the line.
    with _connect(address, deadline) as plain, plain.dup() as line:
        timer = Timer(_left(deadline), _cut, [line])
        timer.daemon = True
        timer.start()
        try:
            client = http.client.HTTPConnection(address.host, address.port)
            client.default_port = 443 if address.secure else 80
            with closing(client):
                client.sock = plain
                if address.secure:
                    client.sock = ssl.create_default_context().wrap_socket(plain, server_hostname=address.host)
                client.request("POST", address.path, body, headers)
                with client.getresponse() as response:
                    _left(deadline)  # Headers that were cut short look whole.
                    return response.status
        finally:
            timer.cancel()


def _connect(address: Address, deadline: float) -> socket.socket:
    failure: OSError = ConnectionError()
    places = socket.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
    for tried, (*_, place) in enumerate(places):
        try:
            # An address that never answers must leave time for the host's others.
            connected = socket.create_connection((str(place[0]), address.port), _left(deadline) / (len(places) - tried))
        except OSError as error:
            failure = error
        else:
            connected.settimeout(DEADLINE_SECONDS)
            return connected
    raise failure


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
