"""Termbases with nested fields: TBX, MultiTerm XML and SDLTB."""
