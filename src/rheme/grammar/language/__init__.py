"""The `.rheme` language and its compiler: read, check, IR, then patterns, facts and C."""
