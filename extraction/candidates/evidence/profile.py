"""One occurrence of a term, seen from the target sentence: how much each token there belongs to it."""

from typing import NamedTuple

import numpy as np

from extraction.arrays.hashing import Array
from extraction.arrays.kernels import inner_kernel
from extraction.candidates.evidence.association import Partners
from extraction.chunks import Bitext, Linked

MAX_TERM_TOKENS = 15  # Further tokens of a longer term are not looked at.

# Rows of Profile.tokens.
OWN = 0  # The strongest association with a word of the term.
SHARE = 1  # The largest share that it has of such a word's links.
BELONGING = 2  # OWN against the strongest association with the rest of the source sentence, 0 to 1.
LINKED = 3  # A half for each direction that links it to the term.
LINKED_AWAY = 4  # The same for the rest of the source sentence.
RARITY = 5  # Of the association behind OWN.


class Profile(NamedTuple):
    """Scratch space, filled anew for each occurrence."""

    tokens: Array  # [row, place in the target sentence]
    strengths: Array  # [place in the target sentence, place in the term]
    elsewhere: Array  # The same without the links that this sentence pair may have given.
    usual: Array  # For each place in the term, the strength of its usual translation.
    first_places: Array  # For each target word, where the sentence first has it; otherwise -1.
    rivals: Array  # For each target word of the sentence, its strongest association with the source outside the term.


def new_profile(bitext: Bitext) -> Profile:
    longest = int(np.diff(bitext.target.offsets).max(initial=0))
    return Profile(
        np.zeros((6, longest), np.float32),
        np.zeros((longest, MAX_TERM_TOKENS), np.float32),
        np.zeros((longest, MAX_TERM_TOKENS), np.float32),
        np.zeros(MAX_TERM_TOKENS, np.float32),
        np.full(len(bitext.target.hashes), -1, np.int32),
        np.zeros(len(bitext.target.hashes), np.float32),
    )


@inner_kernel
def fill_profile(profile: Profile, text: Linked, partners: Partners, pair: int, first: int, last: int) -> None:
    tokens, strengths, elsewhere, _, first_places, rivals = profile
    source_base, base = text.source_offsets[pair], text.target_offsets[pair]
    length = text.target_offsets[pair + 1] - base
    tokens[:, :length] = 0
    strengths[:length] = 0
    elsewhere[:length] = 0
    for place in range(length - 1, -1, -1):
        first_places[text.target_ids[base + place]] = place
        rivals[text.target_ids[base + place]] = 0

    for token in range(source_base, text.source_offsets[pair + 1]):
        inside, word = first <= token < last, text.source_ids[token]
        if text.source_links[token] >= 0:
            tokens[LINKED if inside else LINKED_AWAY, text.source_links[token]] = 0.5
        if inside and token - first < MAX_TERM_TOKENS:
            _add_own(profile, partners, word, token - first)
    _add_rivals(profile, text, partners, pair, first, last)

    for place in range(length):
        original = first_places[text.target_ids[base + place]]
        if original == place:
            rival = rivals[text.target_ids[base + place]]
            tokens[BELONGING, place] = tokens[OWN, place] / (tokens[OWN, place] + rival + 0.02)
        else:
            for row in (OWN, SHARE, BELONGING, RARITY):
                tokens[row, place] = tokens[row, original]
            for part in range(min(last - first, MAX_TERM_TOKENS)):
                strengths[place, part] = strengths[original, part]
                elsewhere[place, part] = elsewhere[original, part]
        link = text.target_links[base + place]
        if link >= 0:
            tokens[LINKED if first <= source_base + link < last else LINKED_AWAY, place] += 0.5
    for place in range(length):
        first_places[text.target_ids[base + place]] = -1


@inner_kernel
def _add_own(profile: Profile, partners: Partners, word: int, part: int) -> None:
    tokens, strengths, elsewhere = profile.tokens, profile.strengths, profile.elsewhere
    profile.usual[part] = partners.usual[word]
    for entry in range(partners.offsets[word], partners.offsets[word + 1]):
        place = profile.first_places[partners.targets[entry]]
        if place >= 0:
            strengths[place, part] = max(strengths[place, part], partners.strengths[entry])
            elsewhere[place, part] = max(elsewhere[place, part], partners.established[entry])
            if partners.strengths[entry] > tokens[OWN, place]:
                tokens[RARITY, place] = partners.rarities[entry]
            tokens[OWN, place] = max(tokens[OWN, place], partners.strengths[entry])
            tokens[SHARE, place] = max(tokens[SHARE, place], partners.shares[entry])


@inner_kernel
def _add_rivals(profile: Profile, text: Linked, partners: Partners, pair: int, first: int, last: int) -> None:
    """Words that the sentence lacks are raised too and never read, which is quicker than asking."""
    strongest = profile.rivals
    for token in range(text.source_offsets[pair], text.source_offsets[pair + 1]):
        word = text.source_ids[token]
        # The term's own words, used again elsewhere in the sentence, are no rivals.
        if not _holds(text.source_ids, first, last, word):
            # Unsigned, so that numba does not check each index for a negative one.
            for entry in range(np.uint64(partners.offsets[word]), np.uint64(partners.offsets[word + 1])):
                target = np.uint32(partners.targets[entry])
                strongest[target] = max(strongest[target], partners.strengths[entry])


@inner_kernel
def _holds(ids: Array, first: int, last: int, word: int) -> bool:
    for token in range(first, last):  # noqa: SIM110 (numba has no generator expressions)
        if ids[token] == word:
            return True
    return False
