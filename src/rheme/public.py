"""The names that `rheme` offers."""

from .api import Grammar, emit, load, loads
from .engines.context import Context
from .engines.failure import Failure
from .engines.lattice import Arc, Lattice
from .engines.parser import Parse
from .engines.readings import Reading, Tree
from .engines.sequencing import Morpheme
from .errors import (
    BodyError,
    Diagnostic,
    GenerationError,
    GrammarError,
    GrammarWarning,
    LimitError,
    RhemeError,
    SemanticsError,
    TransferError,
    TranslationError,
    ValueTypeError,
    WriteError,
)
from .features.typed import Alternatives, Concept
from .features.values import FeatureList, Features, FeatureSet, FeatureTuple, Variable
from .limits import Limits
from .native import Expression
from .translation import Translation, Translator, translate

__all__ = [
    "Alternatives",
    "Arc",
    "BodyError",
    "Concept",
    "Context",
    "Diagnostic",
    "Expression",
    "Failure",
    "FeatureList",
    "FeatureSet",
    "FeatureTuple",
    "Features",
    "GenerationError",
    "Grammar",
    "GrammarError",
    "GrammarWarning",
    "Lattice",
    "LimitError",
    "Limits",
    "Morpheme",
    "Parse",
    "Reading",
    "RhemeError",
    "SemanticsError",
    "TransferError",
    "Translation",
    "TranslationError",
    "Translator",
    "Tree",
    "ValueTypeError",
    "Variable",
    "WriteError",
    "emit",
    "load",
    "loads",
    "translate",
]
