"""Erasing one confidential document's text for good. `steps` shows a purge from start to end."""
