"""What stops the arena. Each message is meant for the person who started it."""


class ArenaError(Exception):
    exit_code = 1


class UnknownBot(ArenaError):
    exit_code = 2  # like any other bad argument


class BotFailed(ArenaError):
    """A bot raised an error, or answered with something other than a legal move."""
