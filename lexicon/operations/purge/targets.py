"""Which documents a purge is of, present or withdrawn, and which typed numbers mean them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db.models import Q, QuerySet

from lexicon.access.models import Lexicon
from lexicon.corpora.lookup import ambiguous, documents_named, former_documents_named, is_named, number_of_id
from lexicon.corpora.models import Corpus, Document, FormerDocument
from lexicon.errors import UserError
from lexicon.messages import message
from lexicon.termbase.entries.contexts import citation_keys, number_key
from lexicon.termbase.purging import is_cited

AnyDocument = Document | FormerDocument


@dataclass(frozen=True)
class Target:
    lexicon: Lexicon
    documents: list[AnyDocument]
    cited_numbers: list[str]  # Contexts cite them, and no document has them.

    @classmethod
    def named(cls, lexicon: Lexicon, names: Sequence[str], *, family: bool = False) -> Self:
        """With the rest of any unfinished purge of them. A name that means nothing, or several things, is refused."""
        ids: set[int] = set()
        cited = []
        for name in map(str.strip, names):
            if found := _named(lexicon, name):
                ids.update(document.pk for document in found)
            elif number_of_id(name) is None and (is_cited(lexicon, name) or _was_cited(lexicon, name)):
                cited.append(name)
            else:
                raise UserError(
                    message(
                        "The lexicon %(lexicon)s has no document %(name)s, and no context cites it.",
                        lexicon=lexicon.name,
                        name=name,
                    )
                )
        target = cls.of(lexicon, ids, cited)
        if family:
            families = {document.family_id for document in target.documents} - {None}
            ids.update(document.pk for document in _documents(lexicon, Q(family_id__in=families)))
        for unfinished in lexicon.purges.filter(finished=None):
            if (ids | target.ids).intersection(unfinished.document_ids):
                ids.update(unfinished.document_ids)
                cited += unfinished.cited_numbers
        return cls.of(lexicon, ids, sorted(set(cited)))

    @classmethod
    def of(cls, lexicon: Lexicon, ids: Collection[int], cited_numbers: list[str]) -> Self:
        """With the same documents under other names and in other corpora, whether fully read or not."""
        given = _documents(lexicon, Q(pk__in=ids))
        twins = Q(checksum__in={document.checksum for document in given} - {""})
        numbers = {document.number for document in given if document.kind == Document.Kind.PATENT}
        versions = Q(kind=Document.Kind.PATENT, number__in=numbers)
        return cls(lexicon, _documents(lexicon, Q(pk__in=ids) | twins | versions), cited_numbers)

    @cached_property
    def ids(self) -> set[int]:
        return {document.pk for document in self.documents}

    @cached_property
    def numbers(self) -> list[str]:
        return sorted({*(document.number for document in self.documents), *self.cited_numbers})

    @property
    def corpora(self) -> list[Corpus]:
        return list(self.lexicon.corpora.filter(pk__in={one.corpus_id for one in self.documents}).order_by("pk"))

    @property
    def present(self) -> QuerySet[Document]:
        return Document.objects.filter(pk__in=self.ids)

    @property
    def survivors(self) -> QuerySet[Document]:
        return Document.objects.ready().filter(corpus__lexicon=self.lexicon).exclude(pk__in=self.ids)

    @property
    def other_withdrawn(self) -> QuerySet[FormerDocument]:
        return self.lexicon.former_documents.filter(purged=False).exclude(pk__in=self.ids)

    def is_meant_by(self, typed: str) -> bool:
        """Whether a context's number means one of the documents, and cannot mean another."""
        key = number_key(typed)
        if key not in self._keys:
            return False
        rivals = [number for number in self._other_numbers if key in citation_keys(number)]
        if any(is_named(typed, number) for number in rivals):
            return False
        # A number with another kind code is another publication. A file may be cited more loosely.
        loosely = not rivals and any(key in citation_keys(number) - {number_key(number)} for number in self.numbers)
        return loosely or any(is_named(typed, number) for number in self.numbers)

    @cached_property
    def _keys(self) -> set[str]:
        return {key for number in self.numbers for key in citation_keys(number)}

    @cached_property
    def _other_numbers(self) -> list[str]:
        others = (*self.survivors.values_list("number"), *self.other_withdrawn.values_list("number"))
        return [number for (number,) in others if citation_keys(number) & self._keys]


def _documents(lexicon: Lexicon, condition: Q) -> list[AnyDocument]:
    former = lexicon.former_documents.filter(condition).defer("fingerprints").select_related("corpus")
    present = Document.objects.filter(condition, corpus__lexicon=lexicon).select_related("corpus")
    found: dict[int, AnyDocument] = {**former.in_bulk(), **present.in_bulk()}
    return sorted(found.values(), key=lambda document: (document.number, document.pk))


def _named(lexicon: Lexicon, name: str) -> list[AnyDocument]:
    present = documents_named(Document.objects.filter(corpus__lexicon=lexicon).select_related("corpus"), name)
    former = former_documents_named(lexicon, name)
    found: dict[int, AnyDocument] = {one.pk: one for one in former if not one.purged}
    found |= {one.pk: one for one in present}
    if len({one.checksum for one in found.values() if one.kind != Document.Kind.PATENT} - {""}) > 1:
        raise ambiguous(name, list(found.values()))
    return list(found.values()) or list(former)


def _was_cited(lexicon: Lexicon, name: str) -> bool:
    earlier = lexicon.purges.values_list("cited_numbers", flat=True)
    return any(is_named(name, number) for numbers in earlier for number in numbers)
