"""Glossaries for DeepL, and Google's one-way glossaries: a source term and its one translation, with no header."""

from collections import defaultdict
from collections.abc import Sequence
from typing import IO

from lexicon.formats.glossaries.pairs import direction, on_one_line, terms_in, usable_terms
from lexicon.formats.glossaries.records import DISCOURAGED, GlossaryEntry
from lexicon.messages import Text, grouped, message

_TERM_BYTES = 1024
_GLOSSARY_BYTES = 10 * 1024**2
_RANKS = {"preferred": 0, "": 1, "admitted": 2}
_NAMED = 10


def write_deepl(stream: IO[bytes], entries: Sequence[GlossaryEntry], languages: Sequence[str]) -> list[Text]:
    """An engine uses a pair wherever it can, so one that is proposed, or that another entry rules out, is left out."""
    source, target = direction(languages, message("A DeepL glossary"))
    ruled_out = _ruled_out(entries, source, target)
    # For each source term, what each of its entries would give, under a key by which the best sorts first.
    offers: dict[str, list[tuple[tuple[bool, bool], str]]] = defaultdict(list)
    seen = set()
    for entry in entries:
        sources, targets = usable_terms(entry, source, target)
        targets.sort(key=lambda term: _RANKS[term.usage])
        for term in sources:
            seen.add(text := on_one_line(term.text))
            scopes = [(of, field) for of in (term.text, "") for field in (entry.field, "")]
            allowed = (
                one
                for one in targets
                if not one.proposed and _fits(one.text) and all((*s, one.text) not in ruled_out for s in scopes)
            )
            if not term.proposed and _fits(text) and (best := next(allowed, None)):
                offers[text].append(((best.usage != "preferred", bool(entry.field)), on_one_line(best.text)))
    size = sum(
        stream.write(f"{text}\t{min(found, key=lambda offer: offer[0])[1]}\n".encode())
        for text, found in offers.items()
    )
    warnings: list[Text] = []
    if left_out := len(seen) - len(offers):
        warnings.append(
            message(
                "Source terms left out, having no approved translation that DeepL can take: %(count)s",
                count=grouped(left_out),
            )
        )
    if unclear := [text for text, found in offers.items() if len({translation for _, translation in found}) > 1]:
        warnings.append(
            message(
                "Source terms whose entries give different translations, of which one was written: %(count)s "
                "(%(names)s). Export one subject field to choose.",
                count=grouped(len(unclear)),
                names=", ".join(unclear[:_NAMED]),
            )
        )
    if size > _GLOSSARY_BYTES:
        warnings.append(
            message("The glossary is larger than DeepL's limit of 10 MiB. Export one subject field at a time.")
        )
    return warnings


def _fits(text: str) -> bool:
    return 0 < len(on_one_line(text).encode()) <= _TERM_BYTES


def _ruled_out(entries: Sequence[GlossaryEntry], source: str, target: str) -> set[tuple[str, str, str]]:
    """Source term, subject field and translation. An empty source term or field stands for any."""
    return {
        (text, entry.field, term.text)
        for entry in entries
        for term in terms_in(entry, target, source)
        if term.usage in DISCOURAGED and not term.proposed
        for text in [one.text for one in terms_in(entry, source, target)] or [""]
    }
