"""Japanese gazettes: ST.36 until 2021, ST.96 since."""

import re
import unicodedata
from dataclasses import replace

from lexicon.formats.files.xml import Element, local_name
from lexicon.formats.patents import fields
from lexicon.formats.patents.fields import find, find_all, text_at, texts_at
from lexicon.formats.patents.numbers import Filing
from lexicon.formats.records import Patent

_JP_KIND = "{http://www.jpo.go.jp}kind"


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
        patent.application = _utility_model(patent.application)
    patent.parents = [
        _utility_model(parent) if relation.get("kind", relation.get(_JP_KIND, "")).startswith("util") else parent
        for relation in find_all(about, "related-documents/*")
        for element in find_all(relation, ".//parent-doc/document-id")
        if (parent := fields.st36_filing(element, "JP"))
    ]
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
    is_utility_model = "UtilityModel" in local_name(root)
    about = find(root, f"{local_name(root)}BibliographicData")
    publication = find(about, f"{'UtilityModel' if is_utility_model else 'Patent'}PublicationIdentification")
    number = f"JP{text_at(publication, 'PublicationNumber')}{_kind(text_at(about, 'PlainLanguageDesignationText'))}"
    patent = fields.new_patent(number, text_at(publication, "PublicationDate"), "JP")
    patent.application = _st96_filing(find(about, "ApplicationIdentification"), "JP")
    if patent.application and is_utility_model:
        patent.application = _utility_model(patent.application)
    for relation in find_all(about, "RelatedDocumentBag/*"):
        # A division stays in its series, and a conversion says which it comes from.
        conversion = text_at(relation, "ConversionCategory").lower()
        from_utility_model = conversion.startswith("utility") if conversion else is_utility_model
        for element in find_all(relation, "ParentDocument//ApplicationIdentification"):
            if parent := _st96_filing(element, "JP"):
                patent.parents.append(_utility_model(parent) if from_utility_model else parent)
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


def _utility_model(filing: Filing) -> Filing:
    """Utility models are numbered in a series of their own, which the XML leaves to the context."""
    return replace(filing, number=f"{filing.number}U")


def _kind(label: str) -> str:
    """`B2` from `特許公報(B2)`."""
    match = re.search(r"\b[A-Z]\d?\b", unicodedata.normalize("NFKC", label))
    return match[0] if match else ""
