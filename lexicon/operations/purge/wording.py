"""What of the documents' wording is theirs alone. The rest is other documents' text too, and stays."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from lexicon.corpora.fingerprints import Fingerprints, Hashes, text_batches
from lexicon.corpora.former_documents import fingerprints_of
from lexicon.corpora.models import Copy, FormerDocument, Original, Section, SentencePair
from lexicon.database import row_batches
from lexicon.operations.purge.targets import Target
from lexicon.termbase.models import Decision, Term

_SHARERS_NAMED = 5


class Wording:
    """`whole` is all of it, `own` what no surviving document or term has, `unique` what no withdrawn one has."""

    def __init__(self, target: Target) -> None:
        self.target = target
        known = {pk: fingerprints_of(pk) for pk in target.ids}
        self._by_document = {pk: one for pk, one in known.items() if one is not None}
        self.whole = Fingerprints.union(self._by_document.values())
        self._shared: Counter[int] = Counter()
        self.own = self.whole.without(self._in_survivors()).without(self.whole.found_in(self._terms_and_names()))
        self.unique = self.own.without(self._in_other_withdrawn())

    @cached_property
    def unique_by_document(self) -> list[Hashes]:
        return [np.intersect1d(one.hashes, self.unique.hashes) for one in self._by_document.values()]

    @property
    def unknown(self) -> list[str]:
        """The documents that were withdrawn before fingerprints were kept."""
        known = {one.number for one in self.target.documents if one.pk in self._by_document or _is_purged(one)}
        return sorted({one.number for one in self.target.documents} - known)

    @property
    def too_large(self) -> list[str]:
        """The documents whose excerpts cannot all be recognised, not even through the others that go with them."""
        partial = {pk: one for pk, one in self._by_document.items() if not one.is_complete}
        complete = Fingerprints.union(one for one in self._by_document.values() if partial and one.is_complete)
        lacking = {pk for pk, one in partial.items() if len(complete.shared(one.hashes)) < len(one)}
        return sorted({one.number for one in self.target.documents if one.pk in lacking})

    @property
    def sharers(self) -> list[tuple[str, int]]:
        """The other documents that have most of it, each with its share in per cent."""
        most = dict(self._shared.most_common(_SHARERS_NAMED))
        numbers = dict(self.target.other_withdrawn.filter(pk__in=most).values_list("pk", "number"))
        numbers |= dict(self.target.survivors.filter(pk__in=most).values_list("pk", "number"))
        return [(numbers[pk], -(-100 * count // len(self.whole))) for pk, count in most.items() if pk in numbers]

    def terms_only_here(self, terms: Iterable[str]) -> set[str]:
        """Those that may be from the documents, and are in no other and in no entry or decision."""
        pending = {term: term.casefold() for term in self.whole.possibly_held(set(terms) - {""})}
        for texts in (self._terms_and_names(), self.surviving_text()):
            for batch in text_batches(texts if pending else ()):
                text = "\n".join(batch).casefold()
                if not (pending := {term: folded for term, folded in pending.items() if folded not in text}):
                    break
        return set(pending)

    def surviving_text(self) -> Iterator[str]:
        return (text for rows in self._surviving_rows() for row in rows for text in row[2:])

    def _in_survivors(self) -> Hashes:
        found: dict[int, set[int]] = {}
        for rows in self._surviving_rows() if len(self.whole) else ():
            owners = [row[1] for row in rows for _ in row[2:]]
            for place, passage in self.whole.occurrences([str(text) for row in rows for text in row[2:]]):
                found.setdefault(owners[place], set()).add(passage)
        self._shared.update({pk: len(passages) for pk, passages in found.items()})
        return np.array(list(set().union(*found.values())), np.uint64)

    def _in_other_withdrawn(self) -> Hashes:
        found = [self.whole.hashes[:0]]
        # One at a time, as they are larger than the text.
        for pk in list(self.target.other_withdrawn.exclude(fingerprints=None).values_list("pk", flat=True)):
            if (other := fingerprints_of(pk)) and len(shared := self.whole.shared(other.hashes)):
                self._shared[pk] = len(shared)
                found.append(shared)
        return np.concatenate(found)

    def _surviving_rows(self) -> Iterator[list[tuple[int, int, str]]]:
        """Batches of a row's id, its document's id, and its texts."""
        survivors = self.target.survivors
        yield from row_batches(Section.objects.filter(document__in=survivors), "document", "text")
        memories = SentencePair.objects.filter(document__in=survivors, alignment__source_section=None)
        yield from row_batches(memories, "document", "source", "target", "label")
        for rows in row_batches(survivors, "number", "applicants"):
            yield [(pk, pk, text) for pk, number, applicants in rows for text in (number, *applicants)]

    def _terms_and_names(self) -> Iterator[str]:
        """Terms that people entered or decided stay, and so do the names of documents and subject fields."""
        lexicon = self.target.lexicon
        for rows in (
            row_batches(Term.history.filter(lexicon=lexicon), "text"),
            row_batches(Decision.history.filter(lexicon=lexicon), "source", "target"),
            row_batches(lexicon.subject_fields.all(), "name"),
            row_batches(lexicon.former_documents.all(), "number", "path"),
            row_batches(Original.objects.filter(corpus__lexicon=lexicon), "name"),
            row_batches(Copy.objects.filter(original__corpus__lexicon=lexicon), "name"),
        ):
            yield from (text for batch in rows for row in batch for text in row[1:])


def _is_purged(document: object) -> bool:
    return isinstance(document, FormerDocument) and document.purged
