"""Breaks a real installation in the middle of its work, and compares the outcome with an undisturbed run."""
