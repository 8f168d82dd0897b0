"""Corpus files: sentences kept beside the rules, with what is expected of them."""

from .fitting import Fit, fit
from .runner import Change, CorpusRun, Outcome, run_corpora

__all__ = ["Change", "CorpusRun", "Fit", "Outcome", "fit", "run_corpora"]
