"""Whether a claim follows from some facts by as much reasoning as a reader is asked for, and no more."""
