"""Groups documents by topic across languages. `clustering.methods.cluster` is the way in."""
