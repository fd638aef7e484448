"""Runs a reader in a process of its own, with caps on memory and time, for a library that a tiny file can exhaust.

The process runs this file, so neither it nor a reader imports anything of Termloom.
"""

import importlib.util
import json
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_FAILED = 2


class ReaderFailed(Exception):
    """The reader raised an error, whose text this has."""


class PastLimit(Exception):
    """The reader raised MemoryError, or was killed."""


def run_capped(reader: Path, *arguments: int | str, data: bytes = b"", memory: int, seconds: int | None) -> bytes:
    """What `main(*arguments)` of the reader's file writes to standard output, given `data` on standard input."""
    command = [sys.executable, "-P", __file__, json.dumps([str(reader), arguments, memory, seconds])]
    process = subprocess.run(command, input=data, capture_output=True, check=False)
    if process.returncode == _FAILED:
        raise ReaderFailed(process.stderr.decode(errors="replace").strip()[-200:])
    if process.returncode:
        raise PastLimit
    return process.stdout


def _run(path: str, arguments: list[int | str], memory: int, seconds: int | None) -> int:
    spec = importlib.util.spec_from_file_location("reader", path)
    assert spec and spec.loader
    spec.loader.exec_module(reader := importlib.util.module_from_spec(spec))
    for kind, limit in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds):
        if limit is not None:
            # It may be lower already, and macOS refuses to cap memory.
            with suppress(ValueError):
                resource.setrlimit(kind, (limit, limit))
    try:
        reader.main(*arguments)
    except MemoryError:
        return 1
    except BaseException as error:  # A panic in Rust is no Exception.
        print(error, file=sys.stderr)
        return _FAILED
    return 0


if __name__ == "__main__":
    sys.exit(_run(*json.loads(sys.argv[1])))
