"""Translation through the interlingua."""

from .results import Translation
from .translator import Translator, translate

__all__ = ["Translation", "Translator", "translate"]
