"""Choosing the entries that leave the lexicon, and writing them out."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import IO, NamedTuple

from extraction.languages import base_language, same_language
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.formats.glossaries import PAIR_FORMATS, TABLE_FORMATS, write_glossary
from lexicon.formats.glossaries.records import GlossaryEntry
from lexicon.messages import Text, in_context, listed, message
from lexicon.termbase.entries.entry import Entry, EntryTerm
from lexicon.termbase.entries.reading import entry_revisions, latest_changeset, read_entries
from lexicon.termbase.entries.unpublished import without_unpublished
from lexicon.termbase.exchange.conversion import Stamps, language_named, to_file
from lexicon.termbase.history.field_names import field_as_of
from lexicon.termbase.history.releases import release_named, resolve_moment
from lexicon.termbase.keys import identity_key

STATES = ("approved", "proposed", "all")


@dataclass(frozen=True)
class Selection:
    # The source language comes first. Empty for all.
    languages: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    state: str = "approved"
    release: str = ""
    # These two are dates or times, or anything else that `resolve_moment` takes.
    as_of: str = ""
    changed_since: str = ""


class Exported(NamedTuple):
    entries: int
    warnings: list[Text]


def export_entries(
    stream: IO[bytes], lexicons: Sequence[Lexicon], format: str, selection: Selection | None = None
) -> Exported:
    """Where several lexicons have a source term, the first wins."""
    entries, languages = _chosen(lexicons, selection or Selection())
    return Exported(len(entries), write_entries_to(stream, format, entries, languages))


def export_with_digest(
    stream: IO[bytes], lexicons: Sequence[Lexicon], format: str, selection: Selection
) -> tuple[Exported, str]:
    """The digest is of what the file holds, so a purge or an unpublished corpus counts, and a mere verdict does not."""
    entries, languages = _chosen(lexicons, selection)
    exported = Exported(len(entries), write_entries_to(stream, format, entries, languages))
    if format in TABLE_FORMATS:
        # A workbook holds the time, and an id holds a version that changes with what the table does not show.
        for entry in entries:
            entry.stamp = ""
        write_entries_to(stream := io.BytesIO(), "tsv", entries, languages)
    stream.seek(0)
    digest = hashlib.sha256(format.encode())
    for chunk in iter(lambda: stream.read(1 << 20), b""):
        digest.update(chunk)
    return exported, digest.hexdigest()[:32]


def _chosen(lexicons: Sequence[Lexicon], selection: Selection) -> tuple[list[GlossaryEntry], tuple[str, ...]]:
    selection = replace(selection, languages=tuple(dict.fromkeys(map(language_named, selection.languages))))
    if selection.state not in STATES:
        raise UserError(
            message(
                "%(state)s is not a state: choose one of %(names)s.",
                state=repr(selection.state),
                names=", ".join(STATES),
            )
        )
    numbers = moments(lexicons, selection.release, selection.as_of)
    require_fields(lexicons, numbers, selection.fields)
    entries: list[GlossaryEntry] = []
    taken: set[tuple[str, str]] = set()
    for lexicon, number in zip(lexicons, numbers, strict=True):
        stamps = Stamps(lexicon)
        own = without_unpublished(lexicon, _selected(lexicon, number, selection))
        start = len(entries)
        entries += [to_file(entry, stamps.of(entry)) for entry in _not_taken(own, taken, selection.languages)]
        if lexicon != lexicons[-1]:
            taken.update(_identity(term.language, term.text) for entry in entries[start:] for term in entry.terms)
    return entries, selection.languages


def write_entries_to(
    stream: IO[bytes], format: str, entries: list[GlossaryEntry], languages: Sequence[str]
) -> list[Text]:
    """The languages asked for come first, under the codes that the entries use for them. Returns warnings."""
    if format not in PAIR_FORMATS:
        present = dict.fromkeys(term.language for entry in entries for term in entry.terms)
        matches = ([code for code in present if same_language(code, asked)] or [asked] for asked in languages)
        languages = [code for codes in matches for code in codes]
    return write_glossary(stream, format, entries, languages)


def moments(lexicons: Sequence[Lexicon], release: str = "", as_of: str = "") -> list[int]:
    """The changeset to read in each lexicon. Those that lack the release are read as they are now."""
    if release and as_of:
        raise UserError(message("Give a release or a time, not both."))
    if release:
        found = [lexicon.releases.filter(name=release.strip()).first() for lexicon in lexicons]
        found[0] = found[0] if any(found) else release_named(lexicons[0], release)
        numbers = [one.number if one else None for one in found]
    else:
        numbers = [resolve_moment(lexicon, as_of) for lexicon in lexicons]
    return [latest_changeset(one) if n is None else n for one, n in zip(lexicons, numbers, strict=True)]


def require_fields(lexicons: Sequence[Lexicon], numbers: Sequence[int], fields: Iterable[str]) -> None:
    for field in filter(None, fields):
        known = [name for lexicon in lexicons for name in lexicon.subject_fields.values_list("name", flat=True)]
        moments = zip(lexicons, numbers, strict=True)
        then = (entry_revisions(one, n).filter(field=field_as_of(one, field, n)) for one, n in moments)
        if field not in known and not any(revisions.exists() for revisions in then):
            names = listed(known[:20] or [in_context("nothing found", "none")])
            raise UserError(
                message("There is no subject field %(field)s (there are: %(names)s).", field=repr(field), names=names)
            )


def _selected(lexicon: Lexicon, number: int, selection: Selection) -> Iterator[Entry]:
    since = resolve_moment(lexicon, selection.changed_since) or 0

    @lru_cache(maxsize=256)
    def rank(code: str) -> int | None:
        return next((n for n, asked in enumerate(selection.languages) if same_language(code, asked)), None)

    fields: Iterable[str | None] = dict.fromkeys(field_as_of(lexicon, name, number) for name in selection.fields) or [
        None
    ]
    for field in fields:
        for entry in read_entries(lexicon, as_of=number, approved_only=selection.state == "approved", field=field):
            if selection.languages:
                terms = [term for term in entry.terms if rank(term.language) is not None]
                entry = replace(entry, terms=tuple(sorted(terms, key=lambda term: rank(term.language) or 0)))
            if entry.terms and (entry.version or 0) > since and (selection.state != "proposed" or entry.proposals):
                yield entry


def _not_taken(entries: Iterable[Entry], taken: set[tuple[str, str]], languages: Sequence[str]) -> Iterator[Entry]:
    for entry in entries:
        source = languages[0] if languages else entry.terms[0].language
        sources: list[EntryTerm] = entry.terms_in(source) if taken else []
        lost = [term for term in sources if _identity(term.language, term.text) in taken]
        if not lost:
            yield entry
        elif len(lost) < len(sources):
            # It has no id, or a sheet that came back would seem to have deleted those terms.
            yield replace(entry, terms=tuple(term for term in entry.terms if term not in lost), id=None)


def _identity(language: str, text: str) -> tuple[str, str]:
    return base_language(language), identity_key(text, language)
