"""A real S3 server, SeaweedFS, on loopback, for the tests and the benchmarks."""

import json
import os
import re
import secrets
import shutil
import signal
from functools import cached_property
from pathlib import Path
from typing import Any

from lexicon.operations.servers import NotInstalledError, Service, free_port

_PORTS = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
_BUCKET = "termloom"


class ObjectStore(Service):
    """`with ObjectStore(folder) as store:`, then `store.url()` is a TERMLOOM_STORAGE_URL."""

    stop_signal = signal.SIGKILL  # It takes many seconds over any other.

    def __init__(self, folder: Path) -> None:
        program = shutil.which("weed")
        if not program:
            raise NotInstalledError("SeaweedFS is not installed (`weed`, in the package seaweedfs of conda-forge).")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.key, self.secret = secrets.token_hex(8), secrets.token_hex(20)
        account = {"name": "termloom", "credentials": [{"accessKey": self.key, "secretKey": self.secret}]}
        (folder / "s3.json").write_text(json.dumps({"identities": [account | {"actions": ["Admin"]}]}))
        self._ports = {name: free_port() for name in _PORTS}
        self.endpoint = f"http://127.0.0.1:{self._ports['s3.port']}"
        options = self._ports | {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.peers": "none",  # No election to wait for.
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 200,
            "filer.localSocket": "filer.sock",
            "s3": "true",
            "s3.config": folder / "s3.json",
            "s3.localSocket": "s3.sock",
            "s3.port.iceberg": 0,
        }
        command = [program, f"-logdir={folder}", "server", *(f"-{name}={value}" for name, value in options.items())]
        # It would take keys from AWS_ variables, and make seven volumes for each bucket.
        env = {"PATH": os.defpath, "HOME": str(folder), "WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"}
        super().__init__("SeaweedFS", command, folder / "log", cwd=folder, env=env)

    def url(self, bucket: str = _BUCKET, prefix: str = "") -> str:
        """Of an empty storage, unless the prefix has been used before."""
        return f"s3://{self.key}:{self.secret}@{bucket}/{prefix or secrets.token_hex(8)}?endpoint={self.endpoint}"

    @cached_property
    def client(self) -> Any:
        """boto3's, which is given everything, so that it looks for nothing."""
        import boto3
        from botocore.config import Config

        config = Config(defaults_mode="standard", retries={"total_max_attempts": 1}, proxies={}, read_timeout=20)
        session = boto3.Session(self.key, self.secret, region_name="us-east-1")
        return session.client("s3", endpoint_url=self.endpoint, config=config)

    def launch(self) -> None:
        """Without waiting: it idles for 15 seconds before it takes writes, which a caller can spend on other work."""
        if not self.is_running:
            super().start()

    def start(self) -> None:
        self.launch()
        try:
            self.wait_until(self._takes_writes)
        except BaseException:
            self.stop()
            raise

    def last_words(self, lines: list[str]) -> list[str]:
        """Its fatal line is followed by a stack trace."""
        return super().last_words([line for line in lines if re.match(r"F\d{4} ", line)] or lines)

    def _takes_writes(self) -> bool:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket=_BUCKET)
            for _ in range(2):  # The very first is taken before the wait.
                self.client.put_object(Bucket=_BUCKET, Key="ready", Body=b"yes")
        except (BotoCoreError, ClientError):
            return False
        return True

    def kill(self) -> None:
        super().kill()
        for name, port in self._ports.items():  # No option moves these.
            Path(f"/tmp/seaweedfs-{name.partition('.')[0]}-grpc-{port}.sock").unlink(missing_ok=True)
