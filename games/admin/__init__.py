"""The operators' pages. Importing a module registers its models."""

from games.admin import games, housekeeping, players, records, staff

__all__ = ["games", "housekeeping", "players", "records", "staff"]
