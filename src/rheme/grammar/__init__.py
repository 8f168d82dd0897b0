"""From a grammar's text to what the native parser runs: read, check, compile, cache."""
