"""The Prolog engine: an abstract machine and its compiler, built into the extension `rheme._prolog`."""
