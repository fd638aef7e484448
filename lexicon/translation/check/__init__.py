"""Checking a translation against the lexicon."""
