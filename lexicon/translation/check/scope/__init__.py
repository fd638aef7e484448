"""The checks of what changes a claim's scope. They need no lexicon."""
