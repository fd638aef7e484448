"""What mining and clustering take from the lexicon."""

from collections import defaultdict

from extraction.languages import same_language
from lexicon.access.models import Lexicon
from lexicon.termbase.entries.reading import languages_of, latest_changeset
from lexicon.termbase.models import DISCOURAGED, State, Term


def approved_pairs(
    lexicon: Lexicon, source_language: str, target_language: str, *, as_of: int | None = None
) -> list[tuple[str, str]]:
    """Each approved term with each translation that its entry allows, sorted."""
    as_of = latest_changeset(lexicon) if as_of is None else as_of
    targets = defaultdict(list)
    for concept, text, usage in _approved_terms(lexicon, target_language, as_of):
        if usage not in DISCOURAGED:
            targets[concept].append(text)
    sources = _approved_terms(lexicon, source_language, as_of)
    return sorted({(source, target) for concept, source, _ in sources for target in targets[concept]})


def known_terms(lexicon: Lexicon, language: str, *, as_of: int | None = None) -> list[str]:
    """The approved terms as written, sorted. A forbidden term is a term too."""
    return sorted({text for _, text, _ in _approved_terms(lexicon, language, as_of)})


def _approved_terms(lexicon: Lexicon, language: str, as_of: int | None) -> list[tuple[int, str, str]]:
    codes = [code for code in languages_of(lexicon, as_of) if same_language(code, language)]
    terms = Term.history.as_of(lexicon, as_of).filter(language__in=codes, state=State.APPROVED)
    return list(terms.values_list("concept_id", "text", "usage"))
