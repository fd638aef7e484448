"""Finding and making corpora, and finding their documents, by the names that people use."""

import re
import unicodedata
from collections.abc import Sequence

from django.db.models import QuerySet

from extraction.languages import TOKENISER_VERSION, language_from_name, same_language
from lexicon.access.models import Lexicon
from lexicon.corpora.families.grouping import member_key
from lexicon.corpora.models import Corpus, Document, FormerDocument
from lexicon.database import Among
from lexicon.errors import UserError
from lexicon.formats.patents.numbers import publication_key
from lexicon.messages import clauses, message
from lexicon.termbase.entries.contexts import number_key

_LONGEST_NAME = 200


def corpus_named(lexicon: Lexicon, name: str) -> Corpus:
    corpus = lexicon.corpora.filter(name=name).first()
    if corpus is None:
        names = ", ".join(lexicon.corpora.order_by("name").values_list("name", flat=True)[:20]) or message("none")
        raise UserError(
            message(
                "The lexicon %(lexicon)s has no corpus named %(name)s. Its corpora: %(names)s.",
                lexicon=lexicon.name,
                name=name,
                names=names,
            )
        )
    return corpus


def number_of_id(name: str) -> int | None:
    """`id:12` names any document, also one whose path is another's too."""
    return int(match[1]) if (match := re.fullmatch(r"id:(-?[0-9]{1,18})", name.strip())) else None


def is_named(name: str, number: str) -> bool:
    """By a path's end, or by the publication number however it is spelt. With no kind code, every kind of it."""
    name, number = (unicodedata.normalize("NFKC", text).strip().removeprefix("./") for text in (name, number))
    if f"/{number}".endswith(f"/{name.lstrip('/')}"):
        return True
    kind = re.search(r"(?<=\d)[\s.-]*([A-Z]\d?)$", name.upper())
    return number_key(name) == number_key(number) != "" and (kind is None or number.upper().endswith(kind[1]))


def documents_named(documents: QuerySet[Document], name: str) -> list[Document]:
    if (pk := number_of_id(name)) is not None:
        return list(documents.filter(pk=pk))
    patents = documents.filter(kind=Document.Kind.PATENT)
    if exact := list(patents.filter(number=name.strip())):
        return exact
    same = patents.filter(family_keys__key=member_key(publication_key(name))).distinct()
    names = documents.exclude(kind=Document.Kind.PATENT).values_list("pk", "number", "copies__name")
    own = {pk for pk, *paths in names if any(path and is_named(name, path) for path in paths)}
    return [*(one for one in same if is_named(name, one.number)), *documents.filter(Among("pk", own))]


def former_documents_named(lexicon: Lexicon, name: str) -> list[FormerDocument]:
    former = lexicon.former_documents.defer("fingerprints").select_related("corpus")
    if (pk := number_of_id(name)) is not None:
        return list(former.filter(pk=pk))
    own = (one for one in former if one.kind != Document.Kind.PATENT and one.path and is_named(name, one.path))
    return list({*own, *(one for one in former if is_named(name, one.number))})


def document_numbered(corpus: Corpus, number: str) -> Document:
    found = documents_named(corpus.documents.ready(), number)
    if not found:
        raise UserError(message("The corpus %(corpus)s has no document %(name)s.", corpus=corpus.name, name=number))
    if len(found) > 1:
        raise ambiguous(number, found)
    return found[0]


def described(document: Document | FormerDocument) -> str:
    """In the reader's language."""
    if isinstance(document, Document):
        return str(message("%(name)s in %(corpus)s (id:%(id)s)", name=document, corpus=document.corpus, id=document.pk))
    if document.purged:
        return str(message("%(name)s (id:%(id)s, purged before)", name=document, id=document.pk))
    return str(message("%(name)s (id:%(id)s, withdrawn)", name=document, id=document.pk))


def ambiguous(name: str, documents: Sequence[Document | FormerDocument]) -> UserError:
    names = clauses(sorted(map(described, documents))[:20])
    return UserError(
        message("%(name)s could be any of %(names)s. Name one in full, or by its id.", name=name, names=names)
    )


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
        raise _name_taken(lexicon, name)
    return corpus


def change_corpus(corpus: Corpus, *, name: str, unpublished: bool) -> None:
    _check_name(name)
    if corpus.lexicon.corpora.filter(name=name).exclude(pk=corpus.pk).exists():
        raise _name_taken(corpus.lexicon, name)
    corpus.name, corpus.unpublished = name, unpublished
    corpus.save(update_fields=["name", "unpublished"])


def _name_taken(lexicon: Lexicon, name: str) -> UserError:
    return UserError(
        message("The lexicon %(lexicon)s already has a corpus named %(name)s.", lexicon=lexicon.name, name=name)
    )


def _check_name(name: str) -> None:
    if not 0 < len(name) <= _LONGEST_NAME or not name.replace("\u3000", " ").isprintable():
        raise UserError(message("A corpus's name is one line of 1 to %(most)s characters.", most=_LONGEST_NAME))


def language_pair(source: str, target: str) -> tuple[str, str]:
    """The codes of two different languages, given by code or by name."""
    first, second = language_code(source), language_code(target)
    if same_language(first, second):
        raise UserError(
            message("The source and the target are both %(language)s; a corpus needs two languages.", language=first)
        )
    return first, second


def language_code(name: str) -> str:
    # As column names these two mean a number, but here they can only be Indonesian and Norwegian.
    code = name if name in ("id", "no") else language_from_name(name)
    if code is None:
        raise UserError(
            message("“%(name)s” is not a language. Give a code or a name, such as ja or Japanese.", name=name)
        )
    return code
