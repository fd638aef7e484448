"""The catalogues. `python -m lexicon.locale` brings them up to date with the source."""
