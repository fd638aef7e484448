"""What TBX v3 (ISO 30042:2019) and TBX 2008 share: the data categories of TBX-Basic, and ours among them."""

from typing import Any

from lexicon.formats.glossaries.termbases.fields import Dialect, Field, new_field, role_by_name

OWN_ID = "termloom-"

# The element that carries each data category.
BASIC_CATEGORIES = {
    category: tag
    for tag, categories in {
        "admin": "customerSubset projectSubset source",
        "descrip": "context definition subjectField",
        "ref": "crossReference",
        "termNote": "administrativeStatus geographicalUsage grammaticalGender partOfSpeech termLocation termType",
        "transac": "transactionType",
        "transacNote": "responsibility",
        "xref": "externalCrossReference xGraphic",
    }.items()
    for category in categories.split()
}

# TBX-Basic has no forbidden and no proposed terms. A note says so in a way that people and we can both read.
_FORBIDDEN = "Termloom usage: forbidden"
_PROPOSED = "Termloom state: proposed"
_CATEGORY_OF_ROLE = {"field": "subjectField", "definition": "definition", "part_of_speech": "partOfSpeech"}


def _role(field: Field) -> str:
    return {_FORBIDDEN: "usage", _PROPOSED: "proposed"}.get(field["text"]) or role_by_name(field)


def _categorised(category: str, text: str, *details: Field) -> Field:
    return new_field(BASIC_CATEGORIES[category], category, text, *details)


def _own_fields(role: str, value: Any) -> list[Field]:
    if role == "contexts":
        return [
            _categorised("context", text, *([_categorised("source", document)] if document else []))
            for text, document in value
        ]
    if role == "usage":
        if value == "forbidden":
            return [*_own_fields("usage", "deprecated"), new_field("note", "", _FORBIDDEN)]
        return [_categorised("administrativeStatus", f"{value}Term-admn-sts")]
    if role in ("note", "proposed"):
        return [new_field("note", "", value if role == "note" else _PROPOSED)]
    return [_categorised(_CATEGORY_OF_ROLE[role], value)]


TBX = Dialect("tbx", _role, _own_fields)
