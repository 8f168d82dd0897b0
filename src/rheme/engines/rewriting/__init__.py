"""Systematic changes to dictionary and example files (Duan et al., section 3.3)."""
