import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

import kombu
import pytest
import redis

from lexicon import configuration
from lexicon.operations.servers import Service, free_port
from tests.installation import missing


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_data_is_for_its_owner_alone_also_in_folders_that_were_there_before(termloom, tmp_path):
    storage, inbox, database = tmp_path / "storage", termloom.home / "inbox", termloom.home / "termloom.sqlite3"
    inbox.mkdir()
    for path, given in ((termloom.home, 0o755), (inbox, 0o775), (database, 0o644)):
        path.chmod(given)
    (tmp_path / "pairs.tsv").write_text("ja\tzh\n軸\t轴\n", encoding="utf-8")
    termloom("ingest", tmp_path / "pairs.tsv", env={"TERMLOOM_STORAGE_ROOT": str(storage)}, umask=0, check=True)
    [original] = (path for path in storage.rglob("*") if path.is_file())
    assert [mode(path) for path in (database, original, storage, inbox)] == [0o600, 0o600, 0o700, 0o700]


def test_a_new_database_is_private_and_a_folder_shared_on_purpose_keeps_its_group(tmp_path):
    configuration.database("", tmp_path, team=False)
    (shared := tmp_path / "share").mkdir()
    shared.chmod(0o2775)
    assert (mode(tmp_path / "termloom.sqlite3"), mode(configuration.private_folder(shared))) == (0o600, 0o2770)
    shared.chmod(0o1777)
    assert mode(configuration.private_folder(shared)) == 0o1777


def test_closing_a_folder_that_others_could_reach_is_logged_once(caplog):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # Others cannot enter pytest's own.
        Path(folder).chmod(0o755)
        inbox = configuration.private_folder(Path(folder, "inbox"))
        (inbox / "unreachable").mkdir()
        configuration.private_folder(inbox / "unreachable")
        assert caplog.messages == []
        inbox.chmod(0o775)
        configuration.private_folder(inbox)
        configuration.private_folder(inbox)
    [message] = caplog.messages
    assert f"Closed {inbox} to other accounts: its mode was 775" in message and "2770" in message


def test_rediss_refuses_a_certificate_that_is_not_trusted_or_is_another_hosts(tmp_path):
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        missing("Redis or OpenSSL is not installed (apt install redis-server openssl).")
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    command = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no".split()
    files = ["--tls-cert-file", certificate, "--tls-key-file", key, "--save", ""]

    def broker(url):
        with kombu.Connection(url) as connection:
            return connection.channel().client.ping()

    def cache(url):
        with redis.Redis.from_url(url, retry=None) as client:
            return client.ping()

    with Service("Redis", [*command, *files], tmp_path / "log", cwd=tmp_path) as server:
        server.wait_until(lambda: "Ready to accept" in server.log.read_text())
        trusting = f":{port}/0?ssl_ca_certs={os.fspath(certificate)}"
        for connect in (broker, cache):
            assert connect(configuration.redis_url(f"rediss://127.0.0.1{trusting}"))
            for url in (f"rediss://127.0.0.1:{port}/0", f"rediss://localhost{trusting}"):
                with pytest.raises(redis.ConnectionError, match="certificate verify failed"):
                    connect(configuration.redis_url(url))
