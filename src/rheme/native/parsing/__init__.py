"""The generalized LR parser and its packed forest."""
