"""Sentence alignment that needs no dictionary, for any two languages."""

from extraction.sentence_alignment.aligner import GOOD_SCORE, Bead, DocumentAlignment, align_documents
from extraction.sentence_alignment.translations import WordTranslations, learn_translations

__all__ = ["GOOD_SCORE", "Bead", "DocumentAlignment", "WordTranslations", "align_documents", "learn_translations"]
