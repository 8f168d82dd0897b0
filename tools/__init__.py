"""The build: from typed Python to Cython."""
