"""What the lexicons say of each source term: how it may be translated, and how it may not."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet

from extraction.languages import compact_key, same_language
from lexicon.access.models import Lexicon
from lexicon.termbase.models import DISCOURAGED, State, Term, Usage
from lexicon.termbase.reading import chunks, entry_revisions, languages_of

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


class Vocabulary:
    """The approved terms of some lexicons at given changesets. Where several have a source term, the first wins."""

    def __init__(self, moments: Sequence[tuple[Lexicon, int]], source: str, target: str, subject: str = "") -> None:
        self._moments, self._source, self._target, self._subject = moments, source, target, subject
        self.source_terms: dict[str, str] = {}
        self._holders: list[dict[str, list[tuple[int, str, str]]]] = []
        for moment in moments:
            holders = defaultdict(list)
            for text, key, *about in _terms(moment, source, target).values_list(
                "text", "key", "concept_id", "part_of_speech"
            ):
                self.source_terms[text] = key
                holders[key].append((about[0], text, about[1]))
            self._holders.append(holders)

    def has_translations(self) -> bool:
        return any(_terms(moment, self._target, self._source).exists() for moment in self._moments)

    def senses(self, keys: Collection[str]) -> dict[str, Sense]:
        """For those of the source terms that have a translation, allowed or not."""
        senses: dict[str, Sense] = {}
        for moment, holders in zip(self._moments, self._holders, strict=True):
            wanted = [key for key in keys if key in holders and key not in senses]
            concepts = {concept for key in wanted for concept, *_ in holders[key]}
            translations, fields = self._translations(moment, concepts), self._fields(moment, concepts)
            for key in wanted:
                held = [one for one in holders[key] if one[0] in translations]
                if self._subject:
                    held = [one for one in held if fields[one[0]] == self._subject] or [
                        one for one in held if not fields[one[0]]
                    ]
                if held:
                    found = [translation for concept, *_ in sorted(held) for translation in translations[concept]]
                    found.sort(key=lambda translation: _BY_USAGE[translation.usage])
                    senses[key] = Sense(min(held)[1], found, any(part.lower().startswith("v") for *_, part in held))
        return senses

    def bans(self) -> Iterator[Sense]:
        """Entries in the target language alone that rule a term out, whatever the source says."""
        for moment in self._moments:
            targets = _terms(moment, self._target, self._source)
            suspects = set(targets.filter(usage__in=DISCOURAGED).values_list("concept_id", flat=True))
            for chunk in chunks(sorted(suspects)):
                rows = Term.history.as_of(*moment).filter(concept__in=chunk).values_list("concept_id", "language")
                alone = set(chunk) - {concept for concept, code in rows if not same_language(code, self._target)}
                fields = self._fields(moment, alone)
                for concept, translations in self._translations(moment, alone).items():
                    if fields.get(concept, "") in ("", self._subject):
                        yield Sense("", sorted(translations, key=lambda translation: _BY_USAGE[translation.usage]))

    def _translations(self, moment: tuple[Lexicon, int], concepts: Collection[int]) -> dict[int, list[Translation]]:
        targets = _terms(moment, self._target, self._source).values_list("pk", "concept_id", "text", "key", "usage")
        found = defaultdict(list)
        for chunk in chunks(concepts):
            for _, concept, text, key, usage in sorted(targets.filter(concept__in=chunk)):
                found[concept].append(Translation(text, key, usage, (moment[0].slug, concept)))
        return found

    def _fields(self, moment: tuple[Lexicon, int], concepts: Collection[int]) -> dict[int, str]:
        rows = entry_revisions(*moment).values_list("concept_id", "field")
        return {
            pk: name
            for chunk in chunks(concepts if self._subject else ())
            for pk, name in rows.filter(concept__in=chunk)
        }


def _terms(moment: tuple[Lexicon, int], language: str, other: str) -> QuerySet[Term]:
    codes = [code for code in languages_of(*moment) if code != other and same_language(code, language)]
    return Term.history.as_of(*moment).filter(language__in=codes, state=State.APPROVED)
