"""What the lexicons say of each source term: how it may be translated, and how it may not."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from extraction.languages import same_language
from extraction.languages.folding import compact_key
from lexicon.access.models import Lexicon
from lexicon.batching import batches
from lexicon.termbase.entries.reading import languages_of
from lexicon.termbase.exchange.exporting import moments as moments_of
from lexicon.termbase.exchange.exporting import require_fields
from lexicon.termbase.history.field_names import field_as_of
from lexicon.termbase.models import DISCOURAGED, Revision, State, Term, Usage

_BY_USAGE = {usage: rank for rank, usage in enumerate(Usage.values)}


class Translation(NamedTuple):
    text: str
    key: str
    usage: str
    entry: tuple[str, int]

    @property
    def allowed(self) -> bool:
        return self.usage not in DISCOURAGED


@dataclass(slots=True)
class Sense:
    """All the entries of one lexicon that have a source term. The best translation comes first."""

    source: str
    translations: list[Translation] = field(default_factory=list)
    is_verb: bool = False

    @property
    def expected(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one.text for one in self.translations if one.allowed))

    def judge(self, key: str, written: str) -> Translation | None:
        """Which translation a term of the target is. What one entry allows is allowed, but a spelling can be banned."""
        variants = [one for one in self.translations if one.key == key]
        if len(variants) > 1:
            variants = [one for one in variants if compact_key(one.text) == compact_key(written)] or variants
        return variants[0] if variants else None


class _Holder(NamedTuple):
    """An entry that has a source term."""

    revision: int
    text: str
    part_of_speech: str
    key: str


class Vocabulary:
    """The approved terms of some lexicons at given changesets. Where several have a source term, the first wins."""

    def __init__(
        self, lexicons: Sequence[Lexicon], source: str, target: str, *, release: str = "", field: str = ""
    ) -> None:
        """With a `field`, its entries come before those of no field, and those of other fields do not count."""
        numbers = moments_of(lexicons, release) if lexicons else []
        require_fields(lexicons, numbers, [field])
        self.moments = moments = list(zip(lexicons, numbers, strict=True))
        self._subjects = {lexicon.pk: field and field_as_of(lexicon, field, number) for lexicon, number in moments}
        self._has_subject = bool(field)
        self._codes = [_codes(moment, target, source) for moment in moments]
        # The identity key of each, by its text.
        self.source_terms: dict[str, str] = {}
        # As plain rows, since most are never looked at again.
        self._holders: list[dict[str, list[tuple[int, str, str, str]]]] = []
        for moment in moments:
            holders = defaultdict(list)
            terms = _approved(moment, _codes(moment, source, target))
            for row in terms.values_list("revision_id", "text", "part_of_speech", "key"):
                self.source_terms[row[1]] = row[3]
                holders[row[3]].append(row)
            self._holders.append(holders)

    @cached_property
    def origins(self) -> dict[str, list[str]]:
        """The source terms that each term of the target language translates, by its identity key."""
        origins: dict[str, list[str]] = defaultdict(list)
        for moment, holders, codes in zip(self.moments, self._holders, self._codes, strict=True):
            sources = defaultdict(list)
            for revision, text, *_ in (row for rows in holders.values() for row in rows):
                sources[revision].append(text)
            for revision, key in _approved(moment, codes).order_by("pk").values_list("revision_id", "key"):
                origins[key] += sources[revision]
        return dict(origins)

    def is_bilingual(self) -> bool:
        return any(holders and codes for holders, codes in zip(self._holders, self._codes, strict=True))

    def senses(self, keys: Collection[str]) -> dict[str, Sense]:
        """For those of the source terms that have a translation, allowed or not."""
        senses: dict[str, Sense] = {}
        for (lexicon, _), holders, codes in zip(self.moments, self._holders, self._codes, strict=True):
            wanted = [key for key in keys if key in holders and key not in senses]
            revisions = {revision for key in wanted for revision, *_ in holders[key]}
            translations, fields = _translations(lexicon, revisions, codes)[0], self._fields(revisions)
            for key in wanted:
                held = [_Holder(*row) for row in sorted(holders[key]) if row[0] in translations]
                if subject := self._subjects[lexicon.pk]:
                    in_subject = [one for one in held if fields[one.revision] == subject]
                    held = in_subject or [one for one in held if not fields[one.revision]]
                if held:
                    found = _best_first(translation for one in held for translation in translations[one.revision])
                    senses[key] = Sense(held[0].text, found, any(one.part_of_speech[:1] in ("v", "V") for one in held))
        return senses

    def bans(self) -> Iterator[Sense]:
        """Entries in the target language alone that rule a term out, whatever the source says."""
        for moment, codes in zip(self.moments, self._codes, strict=True):
            suspects = set(_approved(moment, codes).filter(usage__in=DISCOURAGED).values_list("revision_id", flat=True))
            translations, multilingual = _translations(moment[0], suspects, codes)
            fields = self._fields(suspects - multilingual)
            for revision in sorted(suspects - multilingual):
                if fields.get(revision, "") in ("", self._subjects[moment[0].pk]):
                    yield Sense("", _best_first(translations[revision]))

    def _fields(self, revisions: Collection[int]) -> dict[int, str]:
        rows = Revision.history.values_list("pk", "field")
        return {
            pk: name
            for batch in batches(revisions if self._has_subject else ())
            for pk, name in rows.filter(pk__in=batch)
        }


def _translations(
    lexicon: Lexicon, revisions: Collection[int], codes: list[str]
) -> tuple[dict[int, list[Translation]], set[int]]:
    """Each revision's approved terms in these languages, and the revisions that have other languages too."""
    found, multilingual = defaultdict(list), set()
    # By revision alone: given the lexicon as well, SQLite would read all its terms for every batch.
    rows = Term.history.values_list("pk", "revision_id", "concept_id", "language", "state", "text", "key", "usage")
    for batch in batches(sorted(revisions)):
        for _, revision, concept, language, state, text, key, usage in sorted(rows.filter(revision__in=batch)):
            if language not in codes:
                multilingual.add(revision)
            elif state == State.APPROVED:
                found[revision].append(Translation(text, key, usage, (lexicon.slug, concept)))
    return found, multilingual


def _best_first(translations: Iterable[Translation]) -> list[Translation]:
    return sorted(translations, key=lambda translation: (_BY_USAGE[translation.usage], translation.entry))


def _codes(moment: tuple[Lexicon, int], language: str, other: str) -> list[str]:
    return [code for code in languages_of(*moment) if code != other and same_language(code, language)]


def _approved(moment: tuple[Lexicon, int], codes: list[str]) -> QuerySet[Term]:
    return Term.history.as_of(*moment).filter(language__in=codes, state=State.APPROVED)
