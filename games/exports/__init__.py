"""The export of a game, and its verification. Pure: no server and no database."""
