"""Scores for beads and whole documents. As in Utiyama and Isahara (2007), a bead is only as good as its document."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from extraction.sentence_alignment.model import SIDES, SOURCE, Matches, Model, sentences_in
from extraction.sentence_alignment.search import WORD_WEIGHT


def document_score(model: Model, matches: Matches, sentences: list[NDArray[np.int64]], experience: float) -> float:
    """How surely one member translates a good part of the other, judged by the member that is covered best.

    Lengths alone can pair off half of any two texts, so it takes words that agree, or nearly everything matched.
    `experience` is the number of source words that the model has seen, this document's among them.
    """
    if not len(matches):
        return 0.0
    coverages, word_counts = [], []
    for side in SIDES:
        lengths = model.sides[side].lengths
        matched, owners = sentences_in(matches, side)
        coverages.append(lengths[matched] @ matches["probability"][owners] / lengths[sentences[side]].sum())
        word_counts.append(model.sides[side].words[sentences[side]].sum())
    agreement = matches["words"].sum() / max(min(word_counts), 1)
    evidence = (matches["length"] + WORD_WEIGHT * matches["words"]).sum()
    coverage = max(coverages)
    words_agree = 25 * (agreement - 0.3 * coverage - 0.11)  # Matches made by chance reach about 0.3 a word.
    # A model that has seen little but this document can talk itself into more matches.
    own_share = word_counts[SOURCE] / max(experience, 1)
    all_matched = 60 * (coverage - 0.79 - 0.2 * np.sqrt(own_share)) + 10 * agreement
    needed = min(3, min(word_counts) / 6 - 3)  # A line or two cannot show much, and get the benefit of the doubt.
    return float(expit(max(words_agree, all_matched + 3 - needed)) * expit(evidence - needed))


def bead_scores(matches: Matches) -> NDArray[np.float64]:
    """The place can be certain while the text is not a translation, as with an amended claim, so fit counts too."""
    fit = expit(matches["length"] + 4) * expit(WORD_WEIGHT * matches["words"] + 3)
    return np.asarray(np.minimum(matches["probability"], 1) * fit)
