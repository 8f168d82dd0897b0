"""Predicates, their clauses and their indexes."""
