"""The program that `sdltb` runs: an Access database in, and as JSON its entries' markup and how many it should have."""

import json
import sys

from access_parser import AccessParser


def main(path: str) -> None:
    found = None
    if table := AccessParser(path).get_table("mtConcepts"):
        texts = [text if isinstance(text, str) else "" for text in table.parse().get("text") or []]
        found = texts, int(table.table_header.number_of_rows)
    json.dump(found, sys.stdout)
