"""The rules as immutable values and functions: no Django, clock or global randomness."""
