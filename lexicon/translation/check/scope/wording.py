"""Each language's words for numbers, units, bounds, references and transitions, from its claims.toml."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, Generic, TypeVar

from extraction.languages.registry import MINED_LANGUAGES, UNSPACED
from lexicon.translation.check.findings import Span

_Meaning = TypeVar("_Meaning")

LATIN = "a-zA-ZÀ-ÖØ-öø-ɏ"
# Typists and OCR drop accents. French où keeps its own, or it would be ou.
UNACCENTED = str.maketrans("áàâäåéèêëíìîïóòôöúûüñç", "aaaaaeeeeiiiioooouuunc")
_NOTHING = "(?!)"
_SEQUENCE = r"seq[ .-]*id[ .-]*(?:n(?:[or°]|um(?:ber)?)?s?)?"
_BOUND_SYMBOLS = {">=": ["[≥≧⩾]|>="], "<=": ["[≤≦⩽]|<="], ">": [">"], "<": ["<"]}


class Phrases(Generic[_Meaning]):
    """Patterns with a meaning each. Of those that match at one place, the longest wins."""

    def __init__(self, patterns: Mapping[_Meaning, Iterable[str]], start: str = "", end: str = "") -> None:
        listed = [(meaning, pattern) for meaning, alternatives in patterns.items() for pattern in alternatives]
        self._each = [(meaning, re.compile(f"(?:{pattern}){end}")) for meaning, pattern in listed]
        self._any = re.compile(f"{start}(?:{'|'.join(pattern for _, pattern in listed) or _NOTHING}){end}")

    def at(self, text: str, place: int) -> tuple[list[_Meaning], int]:
        """The meanings of the longest phrase that starts here, and its end."""
        if not self._any.match(text, place):
            return [], place
        found = [(match.end(), meaning) for meaning, pattern in self._each if (match := pattern.match(text, place))]
        end = max(end for end, _ in found)
        return [meaning for its_end, meaning in found if its_end == end], end

    def find(self, text: str) -> Iterator[tuple[_Meaning, Span]]:
        place = 0
        while match := self._any.search(text, place):
            meanings, place = self.at(text, match.start())
            yield meanings[0], (match.start(), place)


class Wording:
    """The patterns match folded text: see `Text`. A language with no file has digits and symbols alone."""

    def __init__(self, language: str, data: dict[str, Any]) -> None:
        self.language, self.is_known, self.is_spaced = language, bool(data), language not in UNSPACED
        self._words = data.get("words", {})
        self._start = f"(?<![{LATIN}])" if self.is_spaced else ""
        # No Latin word is cut, in any language.
        self._end = f"(?:(?<![{LATIN}])|(?![{LATIN}]))"
        numbers, units, references = (data.get(name, {}) for name in ("numbers", "units", "references"))

        self.decimal_mark: str = data.get("decimal_mark", "")
        self.has_compounds: bool = data.get("compounds", False)
        self.common, self.idioms = self._pattern(data.get("common")), self._pattern(data.get("idioms"))
        self.links = self._pattern(data.get("links"))
        self.numbered = re.compile(f"{self._start}{self._either(data.get('numbered'))}$")

        self.cardinals = Phrases(
            {value: [self._expanded(word)] for word, value in numbers.get("cardinals", {}).items()}
        )
        self.cardinal_start = re.compile(self._start + self._either(numbers.get("cardinals")))
        self.joiner = re.compile(f"[ -]?(?:{self._either(numbers.get('joiners'))}[ -]?)?")
        self.hints = self._phrases(numbers.get("hints", {}))
        self.months = self._phrases({n: [name] for n, name in enumerate(numbers.get("months", {}).get("names", []), 1)})
        self.counter = re.compile(f" ?{self._either(numbers.get('counters'))}")
        self.about = re.compile(f"(?:[ :=~]|{self._either(numbers.get('about'))}){{0,8}}")
        self.range = re.compile(f" ?(?:[-~]|{self._either(numbers.get('range'))}{self._end}) ?")
        self.list = re.compile(f" ?(?:[,、]? ?(?P<word>{self._either(numbers.get('list'))}){self._end}|[,、]) ?")
        self.between = self._pattern(numbers.get("between"))

        self.per = re.compile(f" ?(?:/|{self._either(units.get('per'))}) ?")
        self.units = self._phrases({name: words for name, words in units.items() if name != "per"})
        self.bases = {name: self._pattern(words) for name, words in data.get("bases", {}).items()}

        bounds = {
            (place, relation): words
            for place, relations in data.get("bounds", {}).items()
            for relation, words in relations.items()
        }
        self.bounds = self._phrases(bounds)
        self.bound_symbols = Phrases(_BOUND_SYMBOLS)
        markers = {"claim": references.get("claim", []), "sequence": [_SEQUENCE, *references.get("sequence", [])]}
        self.markers = self._phrases(markers)
        self.earlier_claims = self._phrases({name: references.get(name, []) for name in ("any_earlier", "previous")})
        transitions = data.get("transitions", {})
        self.closed = self._pattern([*transitions.get("closed", ()), *transitions.get("partly_closed", ())])
        self.group = self._pattern(transitions.get("group"))
        self.transitions = self._phrases({kind: words for kind, words in transitions.items() if kind != "group"})

    def _either(self, patterns: Iterable[str] | None) -> str:
        return f"(?:{'|'.join(map(self._expanded, patterns or [_NOTHING]))})"

    def _expanded(self, pattern: str) -> str:
        return Template(pattern).substitute(self._words).translate(UNACCENTED)

    def _pattern(self, patterns: Iterable[str] | None) -> re.Pattern[str]:
        return re.compile(f"{self._start}{self._either(patterns)}{self._end}")

    def _phrases(self, patterns: Mapping[_Meaning, Iterable[str]]) -> Phrases[_Meaning]:
        expanded = {meaning: list(map(self._expanded, alternatives)) for meaning, alternatives in patterns.items()}
        return Phrases(expanded, self._start, self._end)


@cache
def wording(language: str) -> Wording:
    """`language` is a base code, such as zh."""
    if language not in MINED_LANGUAGES:
        return Wording(language, {})
    return Wording(
        language, tomllib.loads(files(f"extraction.languages.{language}").joinpath("claims.toml").read_text("utf-8"))
    )
