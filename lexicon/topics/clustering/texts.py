"""The text that a document is clustered by."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet
from django.db.models.functions import Left

from extraction.languages import base_language
from lexicon.corpora.models import Document, Section
from lexicon.topics.clustering.boilerplate import without_boilerplate

# A patent has said what it is about by then: this holds its title, its abstract and its first claims.
TEXT_LENGTH = 3000
_MEMORY_ROWS = 100


@dataclass(frozen=True, slots=True)
class Text:
    name: str
    language: str
    text: str
    family: str = ""
    is_patent: bool = True

    @property
    def subject_matter(self) -> str:
        return without_boilerplate(self.text, self.language) if self.is_patent else self.text


def opening(sections: Iterable[tuple[str, str, str]], languages: Collection[str]) -> tuple[str, str] | None:
    """From (kind, language, text) rows: the language that has most text, of those wanted if any, and its beginning."""
    by_language = defaultdict(list)
    for _, language, text in sorted(sections, key=lambda section: Section.Kind.values.index(section[0])):
        if not languages or base_language(language) in languages:
            by_language[base_language(language)].append(text[:TEXT_LENGTH])
    joined = [(language, "\n".join(texts)) for language, texts in sorted(by_language.items())]
    if not joined:
        return None
    language, text = max(joined, key=lambda candidate: len(candidate[1]))
    return language, text[:TEXT_LENGTH]


def stored_texts(documents: QuerySet[Document], languages: Collection[str] = ()) -> dict[int, Text]:
    """By document id, in an order that depends on content alone. Those with no text in the languages are left out."""
    sections = Section.objects.filter(document__in=documents).order_by("document", "pk")
    rows = sections.values_list("document", "kind", "language", Left("text", TEXT_LENGTH)).iterator()
    openings = {pk: opening((row[1:] for row in own), languages) for pk, own in groupby(rows, lambda row: row[0])}
    for memory in documents.filter(kind=Document.Kind.MEMORY).select_related("corpus"):
        pairs = memory.pairs.order_by("place", "part").values_list("source", "target")[:_MEMORY_ROWS]
        codes = memory.corpus.source_language, memory.corpus.target_language
        sides = [("description", code, "\n".join(pair[side] for pair in pairs)) for side, code in enumerate(codes)]
        openings[memory.pk] = opening(sides[:1], languages) or opening(sides[1:], languages)
    listed = sorted(documents.values_list("number", "checksum", "pk", "family"))
    return {
        pk: Text(number, *found, family=str(family or ""))
        for number, _, pk, family in listed
        if (found := openings.get(pk))
    }
