"""Streams, and terms as text."""
