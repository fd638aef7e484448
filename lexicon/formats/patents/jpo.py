"""Japanese gazettes: ST.36 until 2021, ST.96 since."""

import re
import unicodedata

from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents import fields
from lexicon.formats.patents.fields import find, find_all, text_at, texts_at
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.records import Patent


def read_st36(root: Element) -> Patent:
    about = find(root, "bibliographic-data")
    publication = find(about, "publication-reference/document-id")
    kind = root.get("kind-of-st16") or _kind(text_at(publication, "kind"))
    patent = fields.st36_patent(
        about, f"JP{text_at(publication, 'doc-number')}{kind}", text_at(publication, "date"), "JP"
    )
    if republished := text_at(about, "application-number-of-republication"):
        # A republished PCT application gives its PCT number as the application, and the Japanese one apart.
        international = find(about, "application-reference/document-id")
        patent.pct = fields.st36_filing(international, "WO")
        patent.application = fields.filing("JP", republished, text_at(international, "date"))
    elif patent.application and kind.startswith(("U", "Y")):
        patent.application = Filing("JP", f"{patent.application.number}U", patent.application.date)
    patent.applicants = texts_at(about, "parties//applicant/addressbook/name")
    patent.ipc = fields.ipc_symbols(
        texts_at(about, "classification-ipc/main-clsf") + texts_at(about, "classification-ipc/further-clsf")
    )
    patent.original_language = fields.language_of(
        find(root, "foreign-language-body"), fields.first_filing_language(patent)
    )
    fields.add_st36_text(patent, root)
    return patent


def read_st96(root: Element) -> Patent:
    about = find(root, f"{local_name(root)}BibliographicData")
    publication = find(about, "PatentPublicationIdentification")
    number = f"JP{text_at(publication, 'PublicationNumber')}{_kind(text_at(about, 'PlainLanguageDesignationText'))}"
    patent = fields.new_patent(number, text_at(publication, "PublicationDate"), "JP")
    patent.application = _st96_filing(find(about, "ApplicationIdentification"), "JP")
    patent.pct = _st96_filing(find(about, "InternationalFilingData/ApplicationIdentification"), "WO")
    claimed = find_all(about, "PriorityClaimBag/PriorityClaim")
    patent.priorities = [filing for claim in claimed if (filing := _st96_filing(claim, text_at(claim, "IPOfficeCode")))]
    patent.applicants = texts_at(about, ".//Applicant/Contact/Name")
    patent.ipc = fields.ipc_symbols(
        texts_at(about, "IPCClassification/MainClassification")
        + texts_at(about, "IPCClassification/FurtherClassification")
    )
    patent.original_language = fields.first_filing_language(patent)
    fields.add_title(patent, "ja", text_at(about, "InventionTitle"))
    fields.add_text(patent, root, ("Abstract", "Claims", "Description", "P"))
    return patent


def _st96_filing(element: Element | None, country: str) -> Filing | None:
    return fields.filing(country, text_at(element, "ApplicationNumber"), text_at(element, "FilingDate"))


def _kind(label: str) -> str:
    """`B2` from `特許公報(B2)`."""
    match = re.search(r"\b[A-Z]\d?\b", unicodedata.normalize("NFKC", label))
    return match[0] if match else ""
