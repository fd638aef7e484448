import os
import re
import shutil
import signal
import socket
from contextlib import suppress

import pytest
import requests

from lexicon.operations.servers import free_port
from tests.installation import wait_for


def is_healthy(port):
    with suppress(requests.ConnectionError):
        return requests.get(f"http://127.0.0.1:{port}/health/").status_code == 200


def test_team_restarts_a_part_starts_again_after_it_was_killed_and_stops_at_ctrl_c(termloom, postgres, redis_server):
    port = free_port()
    termloom.env["TERMLOOM_THREADS"] = "1"
    team = termloom.start("team", "--port", port)
    try:
        team.wait_until(lambda: "/welcome/" in team.log.read_text())
        wait_for(lambda: is_healthy(port))
        assert requests.get(f"http://127.0.0.1:{port}/health/").json()["mode"] == "team"
        assert "already running" in termloom("team", "--port", free_port()).stderr

        os.kill(int((termloom.home / "team/worker.pid").read_text()), signal.SIGKILL)
        team.wait_until(lambda: team.log.read_text().count("The worker is ready") == 2)

        team.kill()
        assert is_healthy(port)  # Its parts have outlived it.
        team = termloom.start("team", "--port", port)
        team.wait_until(lambda: "/welcome/" in team.log.read_text())
        wait_for(lambda: is_healthy(port))
    finally:
        team.process.send_signal(signal.SIGINT)
        status = team.process.wait(120)
        shutil.rmtree(os.path.realpath(termloom.home / "team/postgresql"))
    assert status == 0
    ports = re.findall(r"@127\.0\.0\.1:(\d+)", (termloom.home / "team/environment").read_text())
    assert len(ports) == 2
    for closed in (port, *map(int, ports)):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", closed))
