"""The share of gold terms that term finding yields, and its CPU time beside the bare tokenisers'."""

import gzip
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import fugashi
import ipadic
import rjieba

from extraction.languages import find_terms, identity_key, tokenise

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "terms"
CORPORA = ("python", "web", "engineering", "sysadmin", "ipc", "claims")
CHUNK = 5000


def read_columns(text: str) -> dict[str, list[str]]:
    header, *rows = (line.split("\t") for line in text.rstrip("\n").split("\n"))
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def found_keys(texts: list[str], language: str) -> set[str]:
    keys: set[str] = set()
    for start in range(0, len(texts), CHUNK):
        chunk = texts[start : start + CHUNK]
        keys.update(find_terms(chunk, tokenise(chunk, language), language).keys)
    return keys


def cpu_seconds(analyse: Callable[[str], object], texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        analyse(text)
    return time.process_time() - started


def main() -> None:
    if not DATA.is_dir():
        sys.exit(f"The evaluation data is not at {DATA}.")
    tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    # What the libraries take to hand over each word with its part of speech, and nothing more.
    peers: dict[str, Callable[[str], object]] = {
        "ja": lambda text: [(word.surface, word.posid) for word in tagger(text)],
        "zh": rjieba.tag,
    }
    print(f"{'corpus':<12}{'side':<5}{'found':>7}{'terms':>8}{'CPU s':>7}{'x tagger':>10}")
    for name in CORPORA:
        corpus = read_columns(gzip.decompress((DATA / f"{name}.tsv.gz").read_bytes()).decode())
        gold = read_columns((DATA / f"{name}.terms.tsv").read_text(encoding="utf-8"))
        sources = next(iter(gold.values()))
        for language, terms in gold.items():
            started = time.process_time()
            keys = found_keys(corpus[language], language)
            seconds = time.process_time() - started
            found: defaultdict[str, bool] = defaultdict(bool)
            for source, term in zip(sources, terms, strict=True):
                found[source] |= identity_key(term, language) in keys
            ratio = f"{seconds / cpu_seconds(peers[language], corpus[language]):.1f}" if language in peers else ""
            share = sum(found.values()) / len(found)
            print(f"{name:<12}{language:<5}{share:>7.3f}{len(keys):>8}{seconds:>7.2f}{ratio:>10}")


if __name__ == "__main__":
    main()
