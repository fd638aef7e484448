"""United States grants and applications, from 2005 on."""

from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents import fields
from lexicon.formats.patents.fields import find, find_all, text_at, texts_at
from lexicon.formats.records import Patent


def read(root: Element) -> Patent:
    about = find(root, local_name(root).replace("us-patent", "us-bibliographic-data"))
    publication = find(about, "publication-reference/document-id")
    number = f"US{text_at(publication, 'doc-number')}{text_at(publication, 'kind')}"
    patent = fields.st36_patent(about, number, text_at(publication, "date"), "US")
    provisionals = find_all(about, "us-related-documents/us-provisional-application/document-id")
    patent.provisionals = list(filter(None, map(fields.st36_filing, provisionals)))
    # Until 2012 the applicants had to be the inventors, and the firm appears as the assignee.
    patent.applicants = (
        _names(about, "assignees/assignee") or _names(about, ".//us-applicant") or _names(about, ".//applicant")
    )
    patent.ipc = fields.ipc_symbols(
        [
            *map(_joined_symbol, find_all(about, "classifications-ipcr/classification-ipcr")),
            *texts_at(about, "classification-ipc/main-classification"),
            *texts_at(about, "classification-ipc/further-classification"),
        ]
    )
    patent.original_language = fields.first_filing_language(patent)
    fields.add_st36_text(patent, root)
    return patent


def _names(about: Element | None, path: str) -> list[str]:
    names = (
        text_at(party, ".//orgname") or f"{text_at(party, './/first-name')} {text_at(party, './/last-name')}".strip()
        for party in find_all(about, path)
    )
    return list(dict.fromkeys(filter(None, names)))


def _joined_symbol(symbol: Element) -> str:
    group = "".join(text_at(symbol, part) for part in ("section", "class", "subclass", "main-group"))
    return f"{group}/{text_at(symbol, 'subgroup')}"
