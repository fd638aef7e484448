"""Many texts as one array of characters, which a tokeniser cuts by marking where tokens begin."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from extraction.tokens import Tokens

SPACE, LETTER, DIGIT, SYMBOL, HAN, KANA = range(6)
_PLANE = 0x10000
_VOICING_MARKS = (0x3099, 0x309A)


def _kind(character: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    if category[0] == "Z" or category in ("Cc", "Cs") or code in (0x200B, 0xFEFF):
        return SPACE
    if 0x3400 <= code < 0xA000 or 0xF900 <= code < 0xFB00 or character in "々〆〇":
        return HAN
    if 0x3040 < code < 0x3100 and character != "・":
        return KANA
    if category == "Nd" or character in "₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹":
        return DIGIT
    return LETTER if category[0] in "LM" or character == "\u00ad" else SYMBOL


@cache
def usual_characters() -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    """For each character of the basic plane, its usual width and its kind."""
    usual = np.arange(_PLANE, dtype=np.uint32)
    for code in range(0xFF01, 0xFFA0):
        usual[code] = ord(unicodedata.normalize("NFKC", chr(code)))
    usual[[0x2010, 0x2011, 0x2212]] = ord("-")
    usual[[0x2019, 0x2032]] = ord("'")
    kinds = np.full(_PLANE, HAN, np.uint8)
    for block in (range(0x3400), range(0xA000, _PLANE)):
        kinds[block.start : block.stop] = [_kind(chr(code)) for code in block]
    kinds = kinds[usual]
    usual[kinds == SPACE] = ord(" ")
    return usual, kinds


def decode(codes: NDArray[np.uint32]) -> str:
    return codes.tobytes().decode("utf-32-le")


def number_strings(strings: Sequence[str]) -> tuple[list[str], NDArray[np.int32]]:
    """The distinct strings in order of appearance, and the place of each string among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, strings), np.int32, len(strings))
    return list(numbers), ids


class Characters:
    """The texts in their usual width, each followed by a line break. All other white space is a plain space."""

    def __init__(self, texts: Sequence[str]) -> None:
        usual, kinds = usual_characters()
        written = np.frombuffer("\n".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
        self.text_starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        self.codes, self.kinds = usual.take(written, mode="clip"), kinds.take(written, mode="clip")
        if (rare := np.flatnonzero(written >= _PLANE)).size:
            self.codes[rare] = written[rare]
            self.kinds[rare] = np.where(written[rare] >= 2 * _PLANE, HAN, SYMBOL)
        self.codes[self.text_starts[1:] - 1] = ord("\n")
        self._merged = self._merge_voicing_marks()

    def _merge_voicing_marks(self) -> NDArray[np.intp]:
        """ｹﾞ becomes ゲ. Returns the places of the characters that follow the removed marks."""
        removed = []
        for mark in np.flatnonzero((self.codes == _VOICING_MARKS[0]) | (self.codes == _VOICING_MARKS[1])).tolist():
            composed = unicodedata.normalize("NFC", chr(self.codes[mark - 1]) + chr(self.codes[mark]))
            if len(composed) == 1:
                self.codes[mark - 1] = ord(composed)
                removed.append(mark)
        if removed:
            self.codes, self.kinds = np.delete(self.codes, removed), np.delete(self.kinds, removed)
        return np.array(removed, np.intp) - np.arange(len(removed))

    def run_beginnings(self) -> NDArray[np.bool_]:
        """Where a run of letters, of digits or of Han and kana begins. A symbol is a run by itself."""
        kinds = np.minimum(self.kinds, HAN)
        begins: NDArray[np.bool_] = kinds == SYMBOL
        begins[1:] |= kinds[1:] != kinds[:-1]
        begins[:1] = True
        begins &= kinds != SPACE
        return begins

    def cut(self, begins: NDArray[np.bool_]) -> "Pieces":
        return Pieces(self, begins)

    def as_written(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        return places + np.searchsorted(self._merged, places, "right") if self._merged.size else places


class Pieces:
    """The stretches of Characters from each beginning to the next beginning or space."""

    def __init__(self, characters: Characters, begins: NDArray[np.bool_]) -> None:
        self.characters = characters
        is_space = characters.kinds == SPACE
        self.starts = np.flatnonzero(begins)
        self.ends = np.flatnonzero((begins | is_space)[1:] & ~is_space[:-1]) + 1
        self.types, self.type_ids = _number_pieces(characters.codes, self.starts, self.ends)
        self.offsets = np.searchsorted(characters.as_written(self.starts), characters.text_starts)

    def by_type(self, classify: Callable[[str], str]) -> NDArray[np.uint8]:
        """A one-letter tag for every piece, worked out once for each distinct piece."""
        return np.frombuffer("".join(map(classify, self.types)).encode(), np.uint8)[self.type_ids]

    def as_tokens(self, fold: Callable[[str], str], flags: NDArray[np.uint8]) -> Tokens:
        vocabulary, folded_ids = number_strings([fold(word) or word for word in self.types])
        text_starts = np.repeat(self.characters.text_starts[:-1], np.diff(self.offsets))
        return Tokens(
            vocabulary=vocabulary,
            ids=folded_ids[self.type_ids],
            starts=(self.characters.as_written(self.starts) - text_starts).astype(np.int32),
            ends=(self.characters.as_written(self.ends) - text_starts).astype(np.int32),
            flags=flags,
            offsets=self.offsets.astype(np.int64),
        )


def ranges(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """All the integers of the ranges, one range after another."""
    places: NDArray[np.intp] = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return places


def _number_pieces(
    codes: NDArray[np.uint32], starts: NDArray[np.intp], ends: NDArray[np.intp]
) -> tuple[list[str], NDArray[np.int32]]:
    """Like `number_strings`. Most pieces are one character, and those are numbered without making a string of each."""
    ids = np.empty(len(starts), np.int32)
    single = ends - starts == 1
    singles = codes[starts[single]]
    used = np.flatnonzero(np.bincount(singles))
    numbers = np.zeros(singles.max(initial=0) + 1, np.int32)
    numbers[used] = np.arange(len(used))
    ids[single] = numbers[singles]
    lengths = (ends - starts)[~single] + 1
    spaced = codes[ranges(starts[~single], lengths)]
    spaced[np.cumsum(lengths) - 1] = ord(" ")
    longer, longer_ids = number_strings(decode(spaced).split())
    ids[~single] = longer_ids + len(used)
    return [*map(chr, used.tolist()), *longer], ids
