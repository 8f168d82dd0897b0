"""Feature structures as Python values, and their encoding as native terms."""
