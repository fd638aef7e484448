"""MultiTerm's own file, SDLTB: an Access database that holds each entry as MultiTerm XML with short tag names."""

import logging
import tempfile
from collections.abc import Iterator

from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries.records import Glossary, Problem
from lexicon.formats.glossaries.termbases.multiterm import read_concept

_TAGS = {
    "cG": "conceptGrp", "c": "concept", "lG": "languageGrp", "l": "language", "tG": "termGrp", "t": "term",
    "dG": "descripGrp", "d": "descrip", "trG": "transacGrp", "tr": "transac", "dt": "date", "sy": "system",
}  # fmt: skip

# It logs whole pages of the database. What it fails to read shows in the count of rows.
logging.getLogger("access_parser").disabled = True


def is_sdltb(file: Input) -> bool:
    return file.head(19)[4:] in (b"Standard Jet DB", b"Standard ACE DB")


def read_sdltb(file: Input, glossary: Glossary) -> Iterator[None]:
    """Fill the glossary, pausing after each entry."""
    texts, expected = _concepts(file)
    if len(texts) < expected:
        cause = f"only {len(texts):,} of its {expected:,} entries could be found; export it from MultiTerm as XML"
        glossary.problems.append(Problem("the termbase", cause))
    attachments = 0
    for number, text in enumerate(texts, 1):
        try:
            node = xml.parse(
                Input.from_bytes(file.name, text.encode(errors="replace") if isinstance(text, str) else b"")
            )
        except UnreadableFile:
            glossary.problems.append(Problem(f"record {number}", "the entry is damaged"))
            continue
        for element in node.iter():
            element.tag = _TAGS.get(str(element.tag), str(element.tag))
            attachments += "multimedia" in element.attrib
        read_concept(node, glossary)
        yield
    if attachments:
        glossary.warnings[f"of its {attachments:,} pictures and other attachments, only the names are kept"] += 1


def _concepts(file: Input) -> tuple[list[object], int]:
    """The entries' markup, and how many the database says that it has."""
    from access_parser import AccessParser

    data = file.read(limits.OFFICE_BYTES)
    # The library takes only a path.
    with tempfile.NamedTemporaryFile() as copy:
        copy.write(data)
        copy.flush()
        try:
            table = AccessParser(copy.name).get_table("mtConcepts")
            found = table and (list(table.parse().get("text") or []), int(table.table_header.number_of_rows))
        except Exception:  # It has no error of its own, and damage raises whatever its slices and look-ups do.
            file.refuse("the termbase is damaged, cut short or encrypted; export it from MultiTerm as XML")
    return found or file.refuse("it is an Access database, but no MultiTerm termbase")
