"""The check of the lexicon's terms."""
