"""The unit after a number: a symbol, which all languages share, or one of the language's words."""

import re
from decimal import Decimal
from typing import NamedTuple

from lexicon.translation.check.scope.text import Text
from lexicon.translation.check.scope.wording import LATIN

_PREFIXES = {"p": -12, "n": -9, "μ": -6, "m": -3, "c": -2, "d": -1, "": 0, "h": 2, "k": 3, "M": 6, "G": 9, "T": 12}
# The prefixes that each unit is used with.
_PREFIXED = {
    "m": "pnμmcdk",
    "g": "pnμmk",
    "l": "pnμmcd",
    "s": "pnμm",
    "mol": "pnμmk",
    "M": "pnμm",
    "Pa": "mhkMG",
    "bar": "m",
    "N": "mck",
    "J": "μmkM",
    "cal": "k",
    "eV": "mkM",
    "W": "μmkMG",
    "Wh": "kM",
    "V": "μmkM",
    "A": "pnμmk",
    "Ah": "m",
    "Ω": "μmkM",
    "F": "pnμm",
    "H": "nμm",
    "S": "μm",
    "T": "μm",
    "Hz": "kMGT",
    "Da": "k",
    "bps": "kMG",
    "B": "kMGT",
}
# Each unit as a multiple of another, so that 0.5 mm is 500 μm.
_SIZES: dict[str, tuple[str, Decimal]] = {
    **{
        prefix + base: (base, Decimal(10) ** _PREFIXES[prefix])
        for base, prefixes in _PREFIXED.items()
        for prefix in ("", *prefixes)
    },
    **{
        f"{prefix}m{power}": (f"m{power}", Decimal(10) ** (_PREFIXES[prefix] * power))
        for power in (2, 3)
        for prefix in ("", *"nμmcdk")
    },
    "Å": ("m", Decimal("1e-10")),
    "min": ("s", Decimal(60)),
    "h": ("s", Decimal(3600)),
    "day": ("s", Decimal(86400)),
}
_OTHER_SPELLINGS = {
    **{f"{prefix}L": f"{prefix}l" for prefix in ("", *"pnμmcd")},
    **{f"u{base}": f"μ{base}" for base in ("g", "l", "s", "M", "A", "F", "m")},
    **dict.fromkeys(("cc", "cm3"), "ml"),
    **dict.fromkeys(("RPM", "min-1"), "rpm"),
    **dict.fromkeys(("° C", "oC"), "°C"),
    **dict.fromkeys(("KHz", "khz"), "kHz"),
    "mm Hg": "mmHg",
    "° F": "°F",
    "°K": "K",
    "Kg": "kg",
    "KV": "kV",
    "KW": "kW",
    "KPa": "kPa",
    "Mpa": "MPa",
    "Mhz": "MHz",
    "kD": "kDa",
    "μ": "μm",
    "dm3": "l",
    "torr": "Torr",
    "cps": "cP",
}
_UNSCALED = ("%", "‰", "°", "°C", "°F", "K", "ppm", "ppb", "rpm", "dB", "dBm", "psi", "atm", "Torr", "mmHg", "cP", "Nm")
_SYMBOLS = {**{name: name for name in (*_SIZES.keys() - {"day"}, *_UNSCALED)}, **_OTHER_SPELLINGS}
_PERCENTAGES = {
    "wt%": r"wt[ .-]*%|% ?\(?(?:w/w|p/p|m/m)\)?",
    "vol%": r"vol[ .-]*%|% ?\(?v/v\)?",
    "mol%": r"mol[ .-]*%",
    "at%": r"at[ .-]*%",
    "w/v%": r"% ?\(?[wpm]/v\)?|w/v ?%",
}
_SYMBOL = re.compile(
    "|".join(f"({pattern})" for pattern in _PERCENTAGES.values())
    + f"|(?:{'|'.join(map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)))})"
    + f"(?:(?<![{LATIN}])|(?![{LATIN}\\d'])|(?<=g)(?=[A-Z]{{3}}))"
)
_GAP = re.compile(r"[ -]?")
_MOST_DIVISORS = 3


class Unit(NamedTuple):
    # Several where the word is ambiguous, as 度 is.
    names: frozenset[str]
    # What it is divided by: kg in mg/kg.
    divisors: tuple[frozenset[str], ...]
    end: int

    def agrees_with(self, other: "Unit") -> bool:
        return not self.names.isdisjoint(other.names) and self.has_divisors_of(other)

    def has_divisors_of(self, other: "Unit") -> bool:
        """A divisor that only one side has is often put in other words there."""
        return all(ours & theirs for ours, theirs in zip(self.divisors, other.divisors, strict=False))

    def amounts(self, value: Decimal) -> set[tuple[str, Decimal]]:
        sizes = (_SIZES.get(name, (name, Decimal(1))) for name in self.names)
        return {(base, value * size) for base, size in sizes}


def read_unit(text: Text, place: int) -> Unit | None:
    """The unit of a number that ends here."""
    gap = _GAP.match(text.folded, place)
    names, end = _name_at(text, gap.end() if gap else place)
    # The hyphen of 2-H-pyran is not that of a 5-mm hole.
    if not names or (text.folded[place] == "-" and end - place == 2):
        return None
    divisors: list[frozenset[str]] = []
    while len(divisors) < _MOST_DIVISORS and (per := text.wording.per.match(text.folded, end)):
        divisor, its_end = _name_at(text, per.end())
        if not divisor:
            break
        divisors.append(divisor)
        end = its_end
    return Unit(names, tuple(divisors), end)


def _name_at(text: Text, place: int) -> tuple[frozenset[str], int]:
    names, end = text.wording.units.at(text.folded, place)
    if (symbol := _SYMBOL.match(text.cased, place)) and symbol.end() >= end:
        name = list(_PERCENTAGES)[symbol.lastindex - 1] if symbol.lastindex else _SYMBOLS[symbol[0]]
        return frozenset([name]), symbol.end()
    return frozenset(names), end
