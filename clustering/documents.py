"""What goes into a clustering and what comes out."""

from dataclasses import dataclass, field
from typing import NamedTuple


class ClusteringError(ValueError):
    """These documents cannot be clustered as asked. The cause is a pattern and its values, so it can be translated."""

    def __init__(self, pattern: str, /, **values: int | str) -> None:
        super().__init__(pattern)
        self.pattern, self.values = pattern, values

    def __str__(self) -> str:
        return self.pattern % self.values


@dataclass(frozen=True, slots=True)
class Document:
    language: str
    words: str  # Lower case, with a space between words. A run of Han characters may be left whole.
    text: str = ""  # As written, for a sentence encoder.
    family: str = ""  # The graph method keeps the documents of one family together.
    concepts: tuple[int, ...] = ()  # The lexicon's entries that occur in it.


class Member(NamedTuple):
    document: int  # Its place in the input.
    typicality: float  # Its cosine with the rest of the cluster.


class WordPair(NamedTuple):
    first: str
    second: str
    similarity: float
    thematic: bool
    documents: int


@dataclass(frozen=True)
class Clustering:
    """Largest cluster first, most typical member first. A document may be in none, or with Star in several."""

    clusters: list[list[Member]]
    pairs: list[WordPair] = field(default_factory=list)  # Of the paper's methods, in the languages' alphabetical order.
