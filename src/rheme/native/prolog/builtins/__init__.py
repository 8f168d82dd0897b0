"""The native built-in predicates. `prolog/system/builtins.pl` gives their modes and effects."""
