"""A trace is one place that still holds a purged document's text. The preview, the erasure and the proof list them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from lexicon.messages import Text


@dataclass(frozen=True)
class Trace:
    place: Text  # It goes into the job's error, so it holds none of the text and names no other lexicon.
    excerpt: str = ""
    lexicon_id: int | None = None
    erase: Callable[[], object] | None = field(default=None, compare=False)  # None if a person has to see to it.
