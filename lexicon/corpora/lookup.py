"""Finding and making corpora, and finding their documents, by the names that people use."""

import re
import unicodedata

from django.db.models import QuerySet

from extraction.languages import TOKENISER_VERSION, language_from_name, same_language
from lexicon.access.models import Lexicon
from lexicon.corpora.families.grouping import member_key
from lexicon.corpora.models import Corpus, Document
from lexicon.errors import UserError
from lexicon.formats.patents.numbers import publication_key

_LONGEST_NAME = 200


def corpus_named(lexicon: Lexicon, name: str) -> Corpus:
    corpus = lexicon.corpora.filter(name=name).first()
    if corpus is None:
        names = ", ".join(lexicon.corpora.order_by("name").values_list("name", flat=True)[:20]) or "none"
        raise UserError(f"The lexicon {lexicon.name} has no corpus named {name}. Its corpora: {names}.")
    return corpus


def documents_numbered(documents: QuerySet[Document], number: str) -> list[Document]:
    """Those with this number or file name, however it is spelt. With no kind code, every kind of that number."""
    if exact := list(documents.filter(number=number.strip())):
        return exact
    same = list(documents.filter(family_keys__key=member_key(publication_key(number))).distinct())
    kind = re.search(r"(?<=\d)[\s.-]*([A-Z]\d?)$", unicodedata.normalize("NFKC", number).strip().upper())
    return [document for document in same if kind is None or document.number.endswith(kind[1])]


def document_numbered(corpus: Corpus, number: str) -> Document:
    found = documents_numbered(corpus.documents.ready(), number)
    if not found:
        raise UserError(f"The corpus {corpus.name} has no document {number}.")
    if len(found) > 1:
        names = ", ".join(sorted(f"{document.number} (job {document.job_id})" for document in found))
        raise UserError(f"{number} could be any of {names}.")
    return found[0]


def create_corpus(lexicon: Lexicon, name: str, source: str, target: str, *, unpublished: bool = False) -> Corpus:
    _check_name(name)
    source, target = language_pair(source, target)
    corpus, created = lexicon.corpora.get_or_create(
        name=name,
        defaults={
            "source_language": source,
            "target_language": target,
            "tokeniser_version": TOKENISER_VERSION,
            "unpublished": unpublished,
        },
    )
    if not created:
        raise UserError(f"The lexicon {lexicon.name} already has a corpus named {name}.")
    return corpus


def change_corpus(corpus: Corpus, *, name: str, unpublished: bool) -> None:
    _check_name(name)
    if corpus.lexicon.corpora.filter(name=name).exclude(pk=corpus.pk).exists():
        raise UserError(f"The lexicon {corpus.lexicon.name} already has a corpus named {name}.")
    corpus.name, corpus.unpublished = name, unpublished
    corpus.save(update_fields=["name", "unpublished"])


def _check_name(name: str) -> None:
    if not 0 < len(name) <= _LONGEST_NAME or not name.replace("\u3000", " ").isprintable():
        raise UserError(f"A corpus's name is one line of 1 to {_LONGEST_NAME} characters.")


def language_pair(source: str, target: str) -> tuple[str, str]:
    """The codes of two different languages, given by code or by name."""
    first, second = language_code(source), language_code(target)
    if same_language(first, second):
        raise UserError(f"The source and the target are both {first}; a corpus needs two languages.")
    return first, second


def language_code(name: str) -> str:
    # As column names these two mean a number, but here they can only be Indonesian and Norwegian.
    code = name if name in ("id", "no") else language_from_name(name)
    if code is None:
        raise UserError(f"“{name}” is not a language. Give a code or a name, such as ja or Japanese.")
    return code
