"""The program that `sdltb` runs: an Access database in, and as JSON its entries' markup and how many it should have."""

import contextlib
import json
import resource
import sys

from access_parser import AccessParser


def _main(path: str, memory: int, seconds: int) -> None:
    for limit, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds):
        # It may be lower already, and macOS refuses to set some.
        with contextlib.suppress(ValueError):
            resource.setrlimit(limit, (most, resource.getrlimit(limit)[1]))
    found = None
    if table := AccessParser(path).get_table("mtConcepts"):
        texts = [text if isinstance(text, str) else "" for text in table.parse().get("text") or []]
        found = texts, int(table.table_header.number_of_rows)
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
