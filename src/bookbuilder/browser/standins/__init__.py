"""Python in place of matplotlib's compiled parts, to be deleted when it has wheels for browsers."""
