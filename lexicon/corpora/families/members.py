"""Which members of a family are to be aligned, and which of their sections."""

from collections import defaultdict
from dataclasses import dataclass

from extraction.languages import same_language
from lexicon.corpora.models import Alignment, Corpus, Document, FamilyKey, Section

# In a family of hundreds, a member's translation is one of the few that claim the same filings.
_PARTNERS = 4

_Sections = dict[str, Section]


@dataclass(frozen=True)
class MemberPair:
    source: Document
    target: Document
    source_sections: _Sections
    target_sections: _Sections


def unaligned_pairs(corpus: Corpus, family_id: int) -> list[MemberPair]:
    """In an order that depends on content alone. The sections' text is not loaded."""
    members = Document.objects.filter(family=family_id, has_text=True).in_bulk()
    sections = Section.objects.filter(document__family=family_id, document__has_text=True).defer("text").order_by("pk")
    sources, targets = (_by_member(list(sections), code) for code in (corpus.source_language, corpus.target_language))
    possible = [
        pair for source in sources for target in targets if (pair := _pair(members, sources, targets, source, target))
    ]
    if not possible:
        return []
    alignments = Alignment.objects.filter(source_document__family=family_id)
    done = set(alignments.values_list("source_document", "target_document"))
    return [pair for pair in _closest(possible, family_id) if (pair.source.pk, pair.target.pk) not in done]


def _by_member(sections: list[Section], language: str) -> dict[int, _Sections]:
    found: dict[int, _Sections] = defaultdict(dict)
    for section in sections:
        if same_language(section.language, language):
            found[section.document_id].setdefault(section.kind, section)
    return dict(found)


def _pair(
    members: dict[int, Document], sources: dict[int, _Sections], targets: dict[int, _Sections], source: int, target: int
) -> MemberPair | None:
    left, right = sources[source], targets[target]
    if source != target:
        # What a document has in both languages, as an EP grant has its claims, is its own best translation.
        left = {kind: section for kind, section in left.items() if kind not in targets.get(source, {})}
        right = {kind: section for kind, section in right.items() if kind not in sources.get(target, {})}
    # A firm's own file has the sections that its headings gave it, so two such files can be compared whole.
    is_own = Document.Kind.TEXT in (members[source].kind, members[target].kind)
    if left.keys() & right.keys() or (is_own and left and right):
        return MemberPair(members[source], members[target], left, right)
    return None


def _closest(pairs: list[MemberPair], family_id: int) -> list[MemberPair]:
    keys = defaultdict(set)
    for document_id, key in FamilyKey.objects.filter(document__family=family_id).values_list("document", "key"):
        keys[document_id].add(key)

    def distance(pair: MemberPair) -> tuple[object, ...]:
        source, target = pair.source, pair.target
        shared = keys[source.pk] & keys[target.pk]
        by_hand = any(key.startswith("link:") for key in shared)
        likeness = len(shared) / max(len(keys[source.pk] | keys[target.pk]), 1)
        days = abs((source.date - target.date).days) if source.date and target.date else 0
        return source != target, not by_hand, -likeness, days, source.checksum, target.checksum

    source_partners: dict[int, int] = defaultdict(int)
    target_partners: dict[int, int] = defaultdict(int)
    chosen = []
    for pair in sorted(pairs, key=distance):
        source_partners[pair.source.pk] += 1
        target_partners[pair.target.pk] += 1
        if min(source_partners[pair.source.pk], target_partners[pair.target.pk]) <= _PARTNERS:
            chosen.append(pair)
    return chosen
