"""Bytes to dataclasses and back, a module per format. Nothing here imports Django."""
