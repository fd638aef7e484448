"""Glossaries as tables: spreadsheets, text files and the tables of Word documents."""
