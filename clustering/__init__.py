"""Tokenised documents in, clusters out. Nothing here imports Django or extraction."""
