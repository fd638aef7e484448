"""Compiles the catalogues without the gettext programs. The build runs this file alone, so it imports only Babel."""

import io
import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_catalogues(folder: Path = Path(__file__).parent) -> None:
    """Those that have changed."""
    for source in sorted(folder.glob("*/LC_MESSAGES/*.po")):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            with source.open("rb") as file:
                write_mo(content := io.BytesIO(), read_po(file, abort_invalid=True))
            # A site that starts meanwhile must not read half a file.
            partial = target.with_suffix(f".{os.getpid()}.mo")
            partial.write_bytes(content.getvalue())
            partial.replace(target)


if __name__ == "__main__":
    compile_catalogues()
