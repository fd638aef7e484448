"""The glossary for one translation job."""
