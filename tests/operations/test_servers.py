import socket
from urllib.parse import urlsplit

import pytest

from benchmarks.support.object_store import ObjectStore
from lexicon.errors import UserError
from lexicon.operations.servers import NotInstalledError, Redis, free_port
from tests.installation import missing


def test_a_free_port_is_given_to_nobody_else_and_its_server_can_bind_it():
    ports = {free_port() for _ in range(100)}

    for _ in range(5000):
        with socket.create_server(("127.0.0.1", 0)) as other:
            assert other.getsockname()[1] not in ports
    assert len(ports) == 100
    for port in ports:
        socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.parametrize(("server", "address"), [(Redis, "url"), (ObjectStore, "endpoint")])
def test_a_server_that_does_not_start_says_why(tmp_path, server, address):
    try:
        service = server(tmp_path)
    except NotInstalledError as error:
        missing(str(error))

    with socket.socket() as taken:  # Not listening, so that probes are refused at once.
        taken.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        taken.bind(("127.0.0.1", urlsplit(getattr(service, address)).port))
        taken.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
        with pytest.raises(UserError, match=r"(?i)did not start.*address already in use"):
            service.start()
