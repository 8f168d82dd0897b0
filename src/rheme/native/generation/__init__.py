"""From meanings, or from nothing, to derivations."""
