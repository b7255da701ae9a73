"""Bots against bots, with no server and no database."""
