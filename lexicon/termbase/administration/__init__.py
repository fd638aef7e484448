"""Changes of a lexicon's settings and members, each of which is recorded in its history."""
