"""A chunk of sentence pairs as flat arrays: all that mining needs of them, but for the text itself."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.arrays.counts import PairCounts
from extraction.arrays.hashing import Array, Hashes, hash_strings, positions_in
from extraction.languages import base_language, mining_tokens
from extraction.tokens import FUNCTION, MODIFIER, NOUN, NUMBER, PUNCTUATION, SIGN, WORD_START, TermSpans, Tokens
from extraction.word_alignment.cognates import alike_words
from extraction.word_alignment.links import DirectedLinks, Words, symmetrise

# Further bits of Side.flags, after those of extraction.tokens.
TERM_START = 256
TERM_END = 512
IN_TERM = 1024
CAN_START = 2048  # A noun phrase can begin with this token,
CAN_END = 4096  # or end with it.
# A function word that may be the first part of a term, if the translation says so: Chinese 比较 in 比较函数.
DOUBTFUL = 8192
PART_START = 16384  # A word begins here, or a part of a German or hyphenated one.

_NOUN_LAST = ("en", "de")  # A phrase that ends in an adjective has lost its noun.

NO_PAIRS = np.zeros(0, np.int64)


class Segment(NamedTuple):
    """A sentence pair to mine."""

    id: int
    source: str
    target: str
    document: int = 0


@dataclass(frozen=True)
class Side(Words):
    flags: NDArray[np.uint16]
    starts: NDArray[np.uint16]  # Character offsets.
    ends: NDArray[np.uint16]

    def keep(self, pairs: Array) -> "Side":
        tokens = self.token_mask(pairs)
        used, ids = np.unique(self.ids[tokens], return_inverse=True)
        offsets = np.concatenate([[0], np.cumsum(np.diff(self.offsets)[pairs])])
        return Side(
            self.hashes[used], ids.astype(np.int32), offsets, self.flags[tokens], self.starts[tokens], self.ends[tokens]
        )

    def token_mask(self, pairs: Array) -> Array:
        return np.repeat(pairs, np.diff(self.offsets))


@dataclass(frozen=True)
class Bitext:
    pair_ids: NDArray[np.int64]
    documents: NDArray[np.int64]
    source: Side
    target: Side
    terms: TermSpans  # Of the source side.
    term_hashes: Hashes  # Of each form's key.
    alike: PairCounts

    def pairs_at(self, tokens: Array) -> NDArray[np.int64]:
        """The place in this chunk of the sentence pair that holds each of these source tokens."""
        return np.searchsorted(self.source.offsets, tokens, side="right") - 1


class Linked(NamedTuple):
    """A chunk with its links, in the form that kernels take."""

    source_ids: Array
    source_words: Hashes  # Of each token.
    source_flags: Array
    source_offsets: Array
    source_links: Array
    target_ids: Array
    target_words: Hashes
    target_flags: Array
    target_offsets: Array
    target_links: Array
    # By the symmetrised links: the first and last place that each token is linked to, or (32767, -1).
    source_extents: Array
    target_extents: Array


@dataclass(frozen=True)
class TaggedSide:
    """One language's half of a chunk. It needs nothing of the other."""

    side: Side
    vocabulary: list[str]
    terms: TermSpans


def tag(texts: Sequence[str], language: str, known_terms: Collection[str] = ()) -> TaggedSide:
    tokens, terms = mining_tokens(texts, language, known_terms)
    return TaggedSide(_side(tokens, terms, language), tokens.vocabulary, terms)


def bitext_of(pair_ids: Array, documents: Array, source: TaggedSide, target: TaggedSide) -> Bitext:
    alike = alike_words(source.vocabulary, target.vocabulary)
    return Bitext(pair_ids, documents, source.side, target.side, source.terms, hash_strings(source.terms.keys), alike)


def analyse(
    segments: Sequence[Segment], source_language: str, target_language: str, known_terms: Collection[str] = ()
) -> Bitext:
    return bitext_of(
        np.array([segment.id for segment in segments], np.int64),
        np.array([segment.document for segment in segments], np.int64),
        tag([segment.source for segment in segments], source_language, known_terms),
        tag([segment.target for segment in segments], target_language),
    )


def with_terms_found_again(
    bitext: Bitext, sources: Sequence[str], language: str, known_terms: Collection[str]
) -> Bitext:
    """Tokens never depend on the lexicon, so the links stay valid."""
    tagged = tag(sources, language, known_terms)
    return replace(bitext, source=tagged.side, terms=tagged.terms, term_hashes=hash_strings(tagged.terms.keys))


def mirrored(bitext: Bitext, targets: Sequence[str], target_language: str) -> Bitext:
    """The same text in the other direction."""
    swapped = replace(bitext, target=bitext.source, alike=bitext.alike.mirrored())
    return with_terms_found_again(swapped, targets, target_language, ())


def _side(tokens: Tokens, terms: TermSpans, language: str) -> Side:
    flags = tokens.flags | _possible_edges(tokens.flags, base_language(language))
    flags[(flags & WORD_START > 0) | (base_language(language) != "zh")] |= PART_START
    flags[terms.firsts] |= TERM_START | CAN_START
    flags[terms.lasts - 1] |= TERM_END | CAN_END
    depth = np.bincount(terms.firsts, minlength=len(flags) + 1) - np.bincount(terms.lasts, minlength=len(flags) + 1)
    flags[np.cumsum(depth)[:-1] > 0] |= IN_TERM
    starts, ends = tokens.starts.astype(np.uint16), tokens.ends.astype(np.uint16)
    return Side(hash_strings(tokens.vocabulary), tokens.ids, tokens.offsets, flags, starts, ends)


def _possible_edges(flags: Array, language: str) -> Array:
    content = flags & (FUNCTION | PUNCTUATION | SIGN) == 0
    if language == "zh":  # A verb is a noun as it stands, and only its translation tells which it is.
        doubtful = flags & (FUNCTION | PUNCTUATION | SIGN | NUMBER) == FUNCTION
        can_start, can_end = content | doubtful, content
    else:
        doubtful, can_start = np.zeros(len(flags), bool), content & (flags & (NOUN | MODIFIER) > 0)
        can_end = content & (flags & (NOUN | MODIFIER) == NOUN if language in _NOUN_LAST else flags & NOUN > 0)
    starts_word = flags & WORD_START > 0
    can_start, can_end = can_start & starts_word, can_end & np.roll(starts_word, -1)
    return np.asarray(can_start * CAN_START | can_end * CAN_END | doubtful * DOUBTFUL, np.uint16)


def keep_pairs(bitext: Bitext, links: DirectedLinks, pairs: Array) -> tuple[Bitext, DirectedLinks]:
    """The pairs picked by a mask, with no trace of the others' words."""
    source, target, terms = bitext.source.keep(pairs), bitext.target.keep(pairs), bitext.terms
    source_tokens = bitext.source.token_mask(pairs)
    occurrences = source_tokens[terms.firsts]
    shift = np.cumsum(~source_tokens, dtype=np.int32)[terms.firsts[occurrences]]
    used, form_ids = np.unique(terms.form_ids[occurrences], return_inverse=True)
    spans = TermSpans(
        [terms.forms[form] for form in used],
        [terms.keys[form] for form in used],
        form_ids.astype(np.int32),
        terms.firsts[occurrences] - shift,
        terms.lasts[occurrences] - shift,
    )
    alike = bitext.alike
    left = (positions_in(source.hashes, alike.sources) >= 0) & (positions_in(target.hashes, alike.targets) >= 0)
    kept = Bitext(
        bitext.pair_ids[pairs],
        bitext.documents[pairs],
        source,
        target,
        spans,
        bitext.term_hashes[used],
        alike.where(left),
    )
    return kept, DirectedLinks(links.of_source[source_tokens], links.of_target[bitext.target.token_mask(pairs)])


def link(bitext: Bitext, links: DirectedLinks, pairs: Array | None = None) -> Linked:
    """Given `pairs`, by their places in the chunk, only those have extents."""
    source, target = bitext.source, bitext.target
    wanted = None if pairs is None else np.bincount(pairs, minlength=len(bitext.pair_ids)) > 0
    symmetric = symmetrise(links, source.offsets, target.offsets, wanted)
    return Linked(
        source.ids,
        source.hashes[source.ids],
        source.flags,
        source.offsets,
        links.of_source,
        target.ids,
        target.hashes[target.ids],
        target.flags,
        target.offsets,
        links.of_target,
        *symmetric.extents(source.offsets, target.offsets),
    )
