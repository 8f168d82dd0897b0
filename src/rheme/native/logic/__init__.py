"""The lambda calculus, with first-order logic and discourse representation structures."""
