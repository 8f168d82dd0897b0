"""Control: which rules are applied, when, and what is made of the outcome."""
