"""The languages that the form for a question starts with. A search says only what was typed."""

import re
from collections.abc import Sequence
from itertools import permutations

from extraction.languages import base_language, same_language

_KANA = re.compile("[\u3041-\u30ff\uff66-\uff9f]")
_HAN = re.compile("[\u3400-\u9fff]")


def likely_direction(
    term: str, language: str, habits: Sequence[tuple[str, str]], codes: Sequence[str]
) -> tuple[str, str]:
    """The first of the `habits` that the term fits, either way round, or else of any two `codes`."""
    options = [*habits, *((target, source) for source, target in habits), *permutations(codes, 2)]
    options = [(source, target) for source, target in options if not same_language(source, target)]
    fitting = (one for one in options if (same_language(one[0], language) if language else _may_be_in(term, one[0])))
    return next(fitting, options[0])


def _may_be_in(term: str, language: str) -> bool:
    if _KANA.search(term):
        return base_language(language) == "ja"
    return not term or bool(_HAN.search(term)) == (base_language(language) in ("ja", "zh"))
