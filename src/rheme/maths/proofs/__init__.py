"""Checking proofs that are written in English."""
