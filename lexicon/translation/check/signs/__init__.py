"""The check of reference signs."""
