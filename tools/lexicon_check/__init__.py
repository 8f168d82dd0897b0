"""Comparisons of the model-written lexicon with outside sources, which are read where they are installed."""
