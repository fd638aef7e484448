"""One side of a segment, folded so that patterns need not know of width, case or traditional characters."""

import re
import unicodedata
from bisect import bisect_left

from extraction.languages.folding import simplified
from lexicon.translation.check.findings import Span
from lexicon.translation.check.scope.wording import UNACCENTED, wording


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = " " if character.isspace() else unicodedata.normalize("NFKC", character)
        # Lowering has to keep the length.
        self[code] = folded if len(folded.lower()) == len(folded) else "I"
        return self[code]


# With the caret gone, m^2 is what m² folds to.
_INVISIBLE = "^\u00ad\u200b\u2060\ufeff"
_FOLDING = _Folding(
    {
        ord(character): plain
        for characters, plain in (
            ("‐‑‒–—―−", "-"),
            ("〜∼", "~"),
            ("’‘′´", "'"),
            ("″", "''"),
            ("º˚", "°"),
            ("⁄", "/"),
            ("⁻₋", "-"),
            (_INVISIBLE, ""),
        )
        for character in characters
    }
)
_VANISHES = re.compile(f"[{re.escape(_INVISIBLE)}]")
# Runs of spaces, and the voicing marks of half-width kana.
_MERGES = re.compile("  |[\u3099\u309a]")


class Text:
    def __init__(self, written: str, language: str) -> None:
        self.written, self.wording = written, wording(language)
        # `cased` keeps capitals, which tell mm from Mm. Both have the same offsets.
        self.cased = written.translate(_FOLDING)
        self._origins: list[int] | None = None
        if len(self.cased) != len(written) or _VANISHES.search(written) or _MERGES.search(self.cased):
            self.cased, self._origins = _folded_with_origins(written)
        lower = self.cased.lower()
        self.folded = simplified(lower) if language == "zh" else lower.translate(UNACCENTED)

    def span(self, span: Span) -> Span:
        """From offsets into the folded text to offsets into the text as written."""
        if self._origins is None:
            return span
        return self._origins[span[0]], max(self._origins[span[1]], self._origins[span[1] - 1] + 1)

    def folded_span(self, span: Span) -> Span:
        """The reverse of `span`."""
        origins = self._origins
        return span if origins is None else (bisect_left(origins, span[0]), bisect_left(origins, span[1]))

    def quote(self, span: Span) -> str:
        return self.written[slice(*self.span(span))]


def _folded_with_origins(written: str) -> tuple[str, list[int]]:
    characters: list[str] = []
    origins = []
    for place, character in enumerate(written):
        for one in _FOLDING[ord(character)]:
            if characters and _MERGES.match(one):
                characters[-1] = unicodedata.normalize("NFC", characters[-1] + one)[0]
            elif one != " " or characters[-1:] != [" "]:
                characters.append(one)
                origins.append(place)
    return "".join(characters), [*origins, len(written)]
