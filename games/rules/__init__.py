"""The rules of the game as immutable values and functions: no Django, clock or global randomness."""
