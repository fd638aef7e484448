"""What mining has found for an asked term, in corpora of either direction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.mining.models import Candidate
from lexicon.questions.models import Question

# The source language, the target language, and the identity key of the term.
Asked = tuple[str, str, str]


@dataclass(frozen=True)
class Mined:
    """With `backwards`, the asked term is the candidate's target."""

    candidate: Candidate
    backwards: bool

    @property
    def term(self) -> str:
        return self.candidate.target if self.backwards else self.candidate.source

    @property
    def translation(self) -> str:
        return self.candidate.source if self.backwards else self.candidate.target

    @property
    def key(self) -> str:
        return self.candidate.source_key if self.backwards else self.candidate.target_key


def mined_translations(lexicon: Lexicon, terms: Sequence[Asked]) -> list[list[Mined]]:
    """For each term, the best candidate of each translation, best first."""
    corpora = list(lexicon.corpora.values_list("pk", "source_language", "target_language"))
    found: dict[Asked, list[Mined]] = defaultdict(list)
    for backwards, column in (False, "source_key"), (True, "target_key"):
        wanted: dict[tuple[int, str], list[Asked]] = defaultdict(list)
        for asked in set(terms):
            for pk, source, target in corpora:
                if _runs(asked[0], asked[1], *((target, source) if backwards else (source, target))):
                    wanted[pk, asked[2]].append(asked)
        rows = Candidate.objects.current().filter(lexicon=lexicon, **{f"{column}__in": {key for _, key in wanted}})
        for candidate in rows.defer("features"):
            for asked in wanted.get((candidate.corpus_id, getattr(candidate, column)), ()):
                found[asked].append(Mined(candidate, backwards))
    return [_best_of_each(found[asked]) for asked in terms]


def is_mined_backwards(question: Question) -> bool:
    """Whether the lexicon's corpora have the question's languages only the other way round."""
    directions = list(question.lexicon.corpora.values_list("source_language", "target_language"))
    source, target = question.source_language, question.target_language
    return any(_runs(target, source, *one) for one in directions) and not any(
        _runs(source, target, *one) for one in directions
    )


def _runs(source: str, target: str, corpus_source: str, corpus_target: str) -> bool:
    return same_language(source, corpus_source) and same_language(target, corpus_target)


def _best_of_each(found: list[Mined]) -> list[Mined]:
    best: dict[str, Mined] = {}
    for one in sorted(found, key=lambda one: (-one.candidate.score, -one.candidate.frequency, one.translation)):
        best.setdefault(one.key, one)
    return list(best.values())
