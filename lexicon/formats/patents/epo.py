"""European applications and grants."""

from collections.abc import Iterator

from extraction.languages import language_from_name
from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents import fields
from lexicon.formats.patents.fields import find, find_all, text_at, texts_at
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.records import Patent


def read(root: Element) -> Patent:
    about = find(root, "SDOBI")
    patent = fields.new_patent(f"EP{root.get('doc-number', '')}{root.get('kind', '')}", root.get("date-publ", ""), "EP")
    patent.language = fields.language_of(root, "en")
    patent.application = fields.filing("EP", text_at(about, "B200/B210"), text_at(about, "B200/B220"))
    patent.pct = fields.filing("WO", text_at(about, "B800/B860/B861/dnum/anum"), text_at(about, "B800/B860/B861/date"))
    patent.priorities = [
        Filing(run.get("B330", ""), run["B310"], fields.read_date(run.get("B320")))
        for run in _runs(about, "B300", "B310")
    ]
    parents = (
        fields.filing("EP", text_at(parent, "dnum/anum"), text_at(parent, "date"))
        for parent in find_all(about, "B600/B620/parent/pdoc")
    )
    patent.parents = list(filter(None, parents))
    patent.applicants = texts_at(about, "B700/B710/B711/snm") or texts_at(about, "B700/B730/B731/snm")
    patent.ipc = fields.ipc_symbols(
        text
        for path in ("B510EP/classification-ipcr/text", "B510/B511", "B510/B512")
        for text in texts_at(about, f"B500/{path}")
    )
    patent.original_language = language_from_name(text_at(about, "B200/B250")) or patent.language
    for run in _runs(about, "B500/B540", "B541"):
        fields.add_title(patent, language_from_name(run["B541"]) or patent.language, run.get("B542", ""))
    fields.add_st36_text(patent, root)
    return patent


def _runs(about: Element | None, path: str, first: str) -> Iterator[dict[str, str]]:
    """Titles and priorities are flat runs of siblings, each begun by the same element."""
    run: dict[str, str] = {}
    for element in find_all(about, f"{path}/*"):
        if local_name(element) == first:
            if first in run:
                yield run
            run = {}
        run[local_name(element)] = text_at(element, ".")
    if first in run:
        yield run
