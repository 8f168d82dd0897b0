"""Sentences from meanings, and at random."""
