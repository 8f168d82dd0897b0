"""From stored clauses to instructions, when a call first needs them."""
