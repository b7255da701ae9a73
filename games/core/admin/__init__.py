"""The operators' pages about games. Importing a module registers its models."""

from games.core.admin import games, housekeeping, players, records, usage

__all__ = ["games", "housekeeping", "players", "records", "usage"]
