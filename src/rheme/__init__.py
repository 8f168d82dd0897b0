"""Exact, self-explaining, offline language understanding."""

from .api import Grammar, load, loads
from .engines.failure import Failure
from .engines.lattice import Arc, Lattice
from .engines.parser import Parse
from .engines.readings import Reading, Tree
from .errors import Diagnostic, GrammarError, GrammarWarning, LimitError, RhemeError, SemanticsError
from .features.values import FeatureList, Features, FeatureSet, FeatureTuple, Variable
from .limits import Limits
from .native import Expression

__all__ = [
    "Arc",
    "Diagnostic",
    "Expression",
    "Failure",
    "FeatureList",
    "FeatureSet",
    "FeatureTuple",
    "Features",
    "Grammar",
    "GrammarError",
    "GrammarWarning",
    "Lattice",
    "LimitError",
    "Limits",
    "Parse",
    "Reading",
    "RhemeError",
    "SemanticsError",
    "Tree",
    "Variable",
    "load",
    "loads",
]
