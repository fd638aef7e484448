"""Text in, scored term pairs out. Nothing here imports Django."""
