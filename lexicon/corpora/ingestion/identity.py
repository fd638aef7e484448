"""A firm's own file has no number, and its name may be another case's too. This tells such documents apart."""

import uuid
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from extraction.languages import same_language
from lexicon.corpora.families.grouping import NAME, PAIR
from lexicon.corpora.models import Copy, Corpus, Document, FamilyKey


def identify(corpus: Corpus, admitted: list[Document]) -> set[int]:
    """Returns the documents that were renamed."""
    named = set(
        FamilyKey.objects.filter(document__in=admitted, key__startswith=NAME).values_list("document", flat=True)
    )
    for document in admitted:
        if document.pk in named:
            _join_translation(document)
    names = {document.number for document in admitted if document.kind != Document.Kind.PATENT}
    namesakes = defaultdict(list)
    others = corpus.documents.ready().exclude(kind=Document.Kind.PATENT).only("number", "corpus")
    for document in {*others.filter(number__in=names), *others.filter(file_name__in=names)}:
        namesakes[_file_name(document)].append(document)
    return {pk for documents in namesakes.values() if len(documents) > 1 for pk in _name_apart(documents)}


def _file_name(document: Document) -> str:
    return document.number.rpartition("/")[2]


def _name_apart(namesakes: list[Document]) -> set[int]:
    """Documents of one file name are called by as much of their paths as differs."""
    paths = _paths(namesakes)
    distinct = set(paths.values())
    depth = next(n for n in range(1, 2 + max(map(len, distinct))) if len({p[-n:] for p in distinct}) == len(distinct))
    numbers = {pk: "/".join(path[-depth:]) for pk, path in paths.items()}
    renamed = [one for one in namesakes if one.number != numbers[one.pk]]
    for document in renamed:
        document.number = numbers[document.pk]
        document.file_name = _file_name(document)
    Document.objects.bulk_update(renamed, ["number", "file_name"], batch_size=500)
    return {one.pk for one in renamed}


def _join_translation(document: Document) -> None:
    """A file that came alone joins one of its name in the other language that has no partner yet."""
    keys = FamilyKey.objects.filter(document=document)
    if keys.filter(key__startswith=PAIR).exists():
        return
    namesakes = FamilyKey.objects.filter(key__in=keys.filter(key__startswith=NAME).values("key")).values("document")
    named = Document.objects.filter(pk__in=namesakes, corpus=document.corpus_id).exclude(state=Document.State.DISCARDED)
    others = [
        other
        for other in named.ready().exclude(family_keys__key__startswith=PAIR)
        if not same_language(other.language, document.language)
    ]
    paths = _paths([document, *others])
    # From two folders, only if nothing else has the name: case1/ja and case2/zh are likelier two cases than one.
    beside = [other for other in others if paths[other.pk][:-1] == paths[document.pk][:-1]]
    if len(partners := beside or (others if named.count() == 2 else [])) == 1:
        key = PAIR + uuid.uuid4().hex
        FamilyKey.objects.bulk_create(FamilyKey(document=one, key=key) for one in (document, *partners))


def _paths(documents: Iterable[Document]) -> dict[int, tuple[str, ...]]:
    """The folders and the name of the file that each was read from."""
    paths = {document.pk: document.number for document in documents}
    for pk, name in Copy.objects.filter(document__in=paths).order_by("first", "-pk").values_list("document", "name"):
        if PurePosixPath(name).name[:200] == PurePosixPath(paths[pk]).name:
            paths[pk] = name
    return {pk: tuple(part for part in path.split("/") if part not in ("", ".")) for pk, path in paths.items()}
