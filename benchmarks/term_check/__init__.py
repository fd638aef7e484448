"""The term check on real parallel text: what it catches, what it reports, and how it scales."""
