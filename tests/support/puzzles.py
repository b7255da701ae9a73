"""Solving a puzzle through the API, by trying every move."""

from tests.support.clients import ok

DAY_WITH_RED_FORWARD = "2026-01-12"  # its solver holds the card red+1


def attempt(client, day, moves):
    return client.post(f"/puzzles/{day}/attempts", {"moves": moves})


def solve(client, day):
    """The solution's moves, and the last answer."""
    moves, answer = [], ok(client.get(f"/puzzles/{day}"))
    while answer.get("state") != "solved":
        tries = ([*moves, move] for move in answer["you"]["legal_moves"])
        judged = ((tried, ok(attempt(client, day, tried))) for tried in tries)
        moves, answer = next(each for each in judged if each[1]["state"] != "failed")
    return moves, answer
