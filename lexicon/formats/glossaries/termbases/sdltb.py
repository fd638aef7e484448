"""MultiTerm's own file, SDLTB: an Access database that holds each entry as MultiTerm XML with short tag names."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lexicon.formats.files import limits, xml
from lexicon.formats.files.capped import PastLimit, ReaderFailed, run_capped
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries.records import Glossary, Problem
from lexicon.formats.glossaries.termbases.multiterm import read_concept
from lexicon.messages import grouped, message

_TAGS = {
    "cG": "conceptGrp", "c": "concept", "lG": "languageGrp", "l": "language", "tG": "termGrp", "t": "term",
    "dG": "descripGrp", "d": "descrip", "trG": "transacGrp", "tr": "transac", "dt": "date", "sy": "system",
}  # fmt: skip
_READER = Path(__file__).with_name("sdltb_reader.py")


def is_sdltb(file: Input) -> bool:
    return file.head(19)[4:] in (b"Standard Jet DB", b"Standard ACE DB")


def read_sdltb(file: Input, glossary: Glossary) -> Iterator[None]:
    """Fill the glossary, pausing after each entry."""
    texts, expected = _concepts(file)
    if len(texts) < expected:
        cause = message(
            "only %(count)s of its %(total)s entries could be found; export it from MultiTerm as XML",
            count=grouped(len(texts)),
            total=grouped(expected),
        )
        glossary.problems.append(Problem(message("the termbase"), cause))
    attachments = 0
    for number, text in enumerate(texts, 1):
        try:
            node = xml.parse(Input.from_bytes(file.name, text.encode(errors="replace")))
        except UnreadableFile:
            glossary.problems.append(
                Problem(message("record %(number)s", number=number), message("the entry is damaged"))
            )
            continue
        for element in node.iter():
            element.tag = _TAGS.get(str(element.tag), str(element.tag))
            attachments += "multimedia" in element.attrib
        read_concept(node, glossary)
        yield
    if attachments:
        glossary.warnings[
            message(
                "of its %(count)s pictures and other attachments, only the names are kept", count=grouped(attachments)
            )
        ] += 1


def _concepts(file: Input) -> tuple[list[str], int]:
    """The entries' markup, and how many the database says that it has."""
    data = file.read(limits.OFFICE_BYTES)
    # access-parser takes only a path, and follows a damaged chain of pages for ever. Hence a process with a cap.
    with tempfile.NamedTemporaryFile() as copy:
        copy.write(data)
        copy.flush()
        memory, seconds = limits.WORKBOOK_MEMORY + 2 * len(data), 10 + 2 * len(data) // limits.MEGABYTE
        try:
            output = run_capped(_READER, copy.name, memory=memory, seconds=seconds)
        except (ReaderFailed, PastLimit):
            file.refuse(message("the termbase is damaged, cut short or encrypted; export it from MultiTerm as XML"))
    texts, expected = json.loads(output) or file.refuse(message("it is an Access database, but no MultiTerm termbase"))
    return texts, expected
