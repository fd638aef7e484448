"""A family is the documents that are joined, directly or through others, by a shared key.

The keys are filing numbers, publication numbers, the families of a table, and links made by hand. That is wider than
"translations of each other", and the score of each pair of members does the narrowing.
"""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from lexicon.batching import batches
from lexicon.corpora.alignment.storage import delete_alignments
from lexicon.corpora.models import Alignment, Corpus, Document, Family, FamilyKey, ListedMember

# Own files of one name may be of different cases, so this key joins nothing. `identity` gives a pair its key.
NAME = "name:"
PAIR = "pair:"
_MEMBER = "publication:"
_LISTED = "table:"


def member_key(publication_key: str) -> str:
    return _MEMBER + publication_key[:150]


def listed_key(family: str) -> str:
    return _LISTED + family[:150]


def apply_family_tables(corpus: Corpus, members: Iterable[str]) -> set[int]:
    """Give these publications the keys of the families that tables put them in. Returns the documents that gained."""
    gained = set()
    for batch in batches(members):
        listed = defaultdict(list)
        for member, family in ListedMember.objects.filter(corpus=corpus, member__in=batch).values_list(
            "member", "family"
        ):
            listed[member].append(family)
        for key in FamilyKey.objects.filter(key__in=list(listed), document__corpus=corpus):
            for family in listed[key.key]:
                if FamilyKey.objects.get_or_create(document_id=key.document_id, key=family)[1]:
                    gained.add(key.document_id)
    return gained


def link(first: Document, second: Document) -> None:
    key = f"link:{uuid.uuid4().hex}"
    FamilyKey.objects.bulk_create(FamilyKey(document=document, key=key, by_hand=True) for document in (first, second))
    regroup(first.corpus, [first.pk, second.pk])


def unlink(document: Document) -> None:
    """From now on its own numbers join it to nothing, so that no later batch puts it back."""
    keep_together(Document.objects.filter(pk=document.pk))
    document.family_keys.filter(by_hand=True).delete()
    Document.objects.filter(pk=document.pk).update(unlinked=True)
    regroup(document.corpus, [document.pk])


def keep_together(leaving: QuerySet[Document]) -> None:
    """A link by hand is to a family, so it passes to the members that stay when the one that carried it leaves."""
    for family_id in set(
        leaving.filter(family_keys__by_hand=True).exclude(family=None).values_list("family", flat=True)
    ):
        key = f"kept:{uuid.uuid4().hex}"
        staying = Document.objects.filter(family=family_id).exclude(pk__in=leaving)
        FamilyKey.objects.bulk_create(FamilyKey(document=document, key=key, by_hand=True) for document in staying)


def regroup(corpus: Corpus, document_ids: Iterable[int]) -> None:
    """Work out the families of these documents, and of all that are or were related to them."""
    documents, keys = _relatives(corpus, set(document_ids))
    before = defaultdict(set)
    for document in documents.values():
        before[document.family_id].add(document.pk)
    taken: set[int | None] = {None}
    for members in sorted(_components(documents, keys), key=lambda members: (-len(members), _age(members[0]))):
        ids = {member.pk for member in members}
        family_id = next((member.family_id for member in members if member.family_id not in taken), None)
        if family_id is None:
            family_id = Family.objects.create(corpus=corpus, name=members[0].number, changed=True).pk
        else:
            changed = True if before[family_id] != ids else F("changed")
            Family.objects.filter(pk=family_id).update(name=members[0].number, changed=changed)
        taken.add(family_id)
        if before[family_id] != ids:
            for batch in batches(ids):
                Document.objects.filter(pk__in=batch).update(family=family_id)
    for family_id in taken - {None}:
        ours = Alignment.objects.filter(source_document__family=family_id, target_document__family__isnull=False)
        delete_alignments(corpus, ours.exclude(target_document__family=family_id))
    for emptied in batches(set(before) - taken):
        Family.objects.filter(pk__in=emptied).delete()


def _relatives(corpus: Corpus, wanted: set[int]) -> tuple[dict[int, Document], dict[int, set[str]]]:
    valid = FamilyKey.objects.filter(Q(by_hand=True) | Q(document__unlinked=False)).exclude(key__startswith=NAME)
    documents: dict[int, Document] = {}
    keys = defaultdict(set)
    asked: set[int] = set()
    while wanted:
        asked |= wanted
        related: set[int] = set()
        for batch in batches(wanted):
            # Looked up by id alone: given the corpus too, SQLite walks all of its documents.
            found = [
                document
                for document in Document.objects.filter(pk__in=batch).only(
                    "number", "date", "family", "checksum", "corpus", "state", "kind"
                )
                if _can_have_family(document, corpus)
            ]
            documents |= {document.pk: document for document in found}
            for document_id, key in valid.filter(document__in=found).values_list("document", "key"):
                keys[document_id].add(key)
            for some in batches({key for document in found for key in keys[document.pk]}):
                related.update(valid.filter(key__in=some).values_list("document", flat=True))
            families = {document.family_id for document in found} - {None}
            related.update(Document.objects.filter(family__in=families).values_list("pk", flat=True))
        wanted = related - asked
    return documents, keys


def _can_have_family(document: Document, corpus: Corpus) -> bool:
    is_ready = document.corpus_id == corpus.pk and document.state == Document.State.READY
    return is_ready and document.kind != Document.Kind.MEMORY


def _components(documents: dict[int, Document], keys: dict[int, set[str]]) -> list[list[Document]]:
    """Each with its earliest member first."""
    holders = defaultdict(list)
    for document_id in documents:
        for key in keys[document_id]:
            holders[key].append(document_id)
    left = dict(documents)
    components = []
    while left:
        members = [left.popitem()[1]]
        for member in members:
            sharing = (other for key in keys[member.pk] for other in holders.pop(key, []))
            members.extend(left.pop(other) for other in sharing if other in left)
        components.append(sorted(members, key=_age))
    return components


def _age(document: Document) -> tuple[datetime.date, str, str]:
    return document.date or datetime.date.max, document.number, document.checksum
