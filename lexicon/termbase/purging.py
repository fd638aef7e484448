"""Erasing a confidential document's text from entries and from all their history. Nothing else ever edits the past."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.entries.contexts import number_key
from lexicon.termbase.history.changesets import ChangesetWriter, Kind
from lexicon.termbase.models import Changeset, Decision, Release, Revision, Term

_MARK = "[purged]"
# Anything shorter is a heading or a term, which other documents have too.
_SHORTEST_QUOTATION = 12


def purge_citations(
    lexicon: Lexicon,
    numbers: Collection[str],
    sentences: Iterable[str] = (),
    *,
    corpus: int | None = None,
    actor: User | None,
    reason: str = "",
) -> int:
    """Erase what is cited from the documents with these numbers, and return the number of rows that were changed.

    Contexts go if they name one of the documents, in this lexicon or as copies from `corpus` in any other. Wherever
    one of `sentences` is quoted, in a context, definition, note, reason or imported field, it goes too. Each lexicon
    that was touched gets a changeset as the record, and this one always does.
    """
    keys = {number_key(number) for number in numbers} - {""}
    quotations = Quotations(sentences)
    receivers = _receivers(lexicon)
    touched: Counter[int] = Counter()

    def is_cited(context: dict[str, Any], owner: int) -> bool:
        ours = owner == lexicon.pk or (owner in receivers and context.get("corpus") in (corpus, None))
        named = ours and number_key(context["document"]) in keys
        return named or quotations.scrub(context["text"]) != context["text"]

    def scrub(rows: QuerySet[Any], columns: list[str]) -> None:
        empty: dict[str, object] = {"contexts": [], "extras": {}, "evidence": {}, "amendments": []}
        filled = rows.exclude(Q(**{column: empty.get(column, "") for column in columns}))
        for batch in batches(list(filled.values_list("pk", flat=True))):
            for pk, owner, *old in rows.filter(pk__in=batch).values_list("pk", "lexicon_id", *columns):
                new = [
                    [c for c in value if not is_cited(c, owner)] if column == "contexts" else quotations.scrub(value)
                    for column, value in zip(columns, old, strict=True)
                ]
                if new != old:
                    touched[owner] += rows.filter(pk=pk).update(**dict(zip(columns, new, strict=True)))

    scrub(Term.history.all(), ["contexts", "note", "extras"])
    scrub(Revision.history.all(), ["definition", "note", "extras", "amendments"])
    scrub(Decision.history.all(), ["reason", "evidence"])
    scrub(Changeset.objects.all(), ["reason"])
    scrub(Release.objects.all(), ["note"])
    for other in Lexicon.objects.filter(pk__in=[lexicon.pk, *touched]):
        # The document and the reason are no business of another client's.
        told = {"reason": quotations.scrub(reason), "origin": ", ".join(sorted(numbers))} if other == lexicon else {}
        with ChangesetWriter(other, Kind.PURGE, actor=actor, details={"erased": touched[other.pk]}, **told) as writer:
            writer.publish(even_if_empty=True)
    return touched.total()


def _receivers(lexicon: Lexicon) -> set[int]:
    """The lexicons to which entries were copied from this one, at any remove."""
    copies = list(Changeset.objects.filter(kind=Kind.COPY).values_list("details__copied_from", "lexicon_id"))
    reached = {lexicon.pk}
    while further := {target for source, target in copies if source in reached} - reached:
        reached |= further
    return reached


class Quotations:
    def __init__(self, sentences: Iterable[str]) -> None:
        self._by_opening: dict[str, set[str]] = defaultdict(set)
        for sentence in map(str.strip, sentences):
            if len(sentence) >= _SHORTEST_QUOTATION:
                self._by_opening[sentence[:_SHORTEST_QUOTATION]].add(sentence)

    def scrub(self, value: Any) -> Any:
        """The text or JSON value with a mark in the place of each sentence."""
        if isinstance(value, dict):
            return {name: self.scrub(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self.scrub(item) for item in value]
        if isinstance(value, str) and self._by_opening:
            openings = {value[start : start + _SHORTEST_QUOTATION] for start in range(len(value))}
            suspects = [sentence for opening in openings for sentence in self._by_opening.get(opening, ())]
            for sentence in sorted(suspects, key=len, reverse=True):
                value = value.replace(sentence, _MARK)
        return value
