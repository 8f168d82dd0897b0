"""The term store: cells, arena and trail, unification, and frozen terms."""
