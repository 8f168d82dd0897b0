"""Parallel execution. Only the query's own machine acts; the others run ahead of it, and it takes up what they find."""
