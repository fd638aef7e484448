"""MultiTerm's own file, SDLTB: an Access database that holds each entry as MultiTerm XML with short tag names."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lexicon.formats.files import limits, xml
from lexicon.formats.files.inputs import Input, UnreadableFile
from lexicon.formats.glossaries.records import Glossary, Problem
from lexicon.formats.glossaries.termbases.multiterm import read_concept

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
        cause = f"only {len(texts):,} of its {expected:,} entries could be found; export it from MultiTerm as XML"
        glossary.problems.append(Problem("the termbase", cause))
    attachments = 0
    for number, text in enumerate(texts, 1):
        try:
            node = xml.parse(Input.from_bytes(file.name, text.encode(errors="replace")))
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


def _concepts(file: Input) -> tuple[list[str], int]:
    """The entries' markup, and how many the database says that it has."""
    data = file.read(limits.OFFICE_BYTES)
    # access-parser takes only a path, and follows a damaged chain of pages for ever. Hence a process with a cap.
    with tempfile.NamedTemporaryFile() as copy:
        copy.write(data)
        copy.flush()
        caps = limits.WORKBOOK_MEMORY + 2 * len(data), 10 + 2 * len(data) // limits.MEGABYTE
        command = [sys.executable, "-P", str(_READER), copy.name, *map(str, caps)]
        reader = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False)
    if reader.returncode:
        file.refuse("the termbase is damaged, cut short or encrypted; export it from MultiTerm as XML")
    texts, expected = json.loads(reader.stdout) or file.refuse("it is an Access database, but no MultiTerm termbase")
    return texts, expected
