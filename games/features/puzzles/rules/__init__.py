"""Finding and solving puzzles. It needs no server."""
