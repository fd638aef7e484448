"""Chinese publications, in both of CNIPA's vocabularies."""

from lexicon.formats.files.xml import Element
from lexicon.formats.patents import fields
from lexicon.formats.patents.fields import find, find_all, text_at, texts_at
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.records import Patent


def read_business(root: Element) -> Patent:
    about = find(root, "BibliographicData")
    publication = find(about, "PublicationReference/DocumentID")
    number = root.get("docNumber") or text_at(publication, "DocNumber")
    kind = root.get("kind") or text_at(publication, "Kind")
    patent = fields.new_patent(f"CN{number}{kind}", root.get("datePublication") or text_at(publication, "Date"), "CN")
    patent.application = next(iter(_filings(about, "ApplicationReference", "CN")), None)
    patent.pct = next(iter(_filings(about, "PctOrRegionalFilingData", "WO")), None)
    patent.priorities = _filings(about, "PriorityDetails/Priority")
    patent.parents = _filings(about, ".//ParentDocument", "CN")
    patent.applicants = texts_at(about, "Parties/ApplicantDetails/Applicant/AddressBook/Name")
    patent.ipc = fields.ipc_symbols(texts_at(about, "ClassificationIPCRDetails/ClassificationIPCR/Text"))
    patent.original_language = fields.first_filing_language(patent)
    for title in find_all(about, "InventionTitle"):
        fields.add_title(patent, fields.language_of(title, "zh"), text_at(title, "."))
    fields.add_text(patent, root, ("Abstract", "Claims", "Description", "Paragraphs"))
    return patent


def read_document(root: Element) -> Patent:
    about = find(root, "cn-bibliographic-data")
    publication = find(about, "cn-publication-reference/document-id")
    number = f"CN{text_at(publication, 'doc-number')}{text_at(publication, 'kind')}"
    patent = fields.st36_patent(about, number, text_at(publication, "date"), "CN")
    patent.applicants = texts_at(about, "cn-parties/cn-applicants/cn-applicant/addressbook/name")
    patent.ipc = fields.ipc_symbols(texts_at(about, "classifications-ipcr//text"))
    patent.original_language = fields.first_filing_language(patent)
    fields.add_st36_text(patent, about)
    fields.add_st36_text(patent, find(root, "application-body"))
    return patent


def _filings(about: Element | None, path: str, country: str = "") -> list[Filing]:
    """References come twice, and the `standard` form loses part of some numbers."""
    references = find_all(about, path)
    original = [reference for reference in references if reference.get("dataFormat") != "standard"]
    filings = (
        fields.filing(country or text_at(one, ".//WIPOST3Code"), text_at(one, ".//DocNumber"), text_at(one, ".//Date"))
        for one in original or references
    )
    return list(filter(None, filings))
