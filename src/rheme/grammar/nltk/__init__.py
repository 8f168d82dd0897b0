"""Readers for NLTK's `.cfg`, `.pcfg` and `.fcfg` formats."""
