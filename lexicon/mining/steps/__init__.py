"""The steps of a mining run. `lexicon.mining.pipeline` puts them in order."""
