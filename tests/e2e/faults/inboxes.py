"""Holding the inboxes to the games and tournaments, after the faults."""

from collections import Counter, defaultdict

NUMBERS = "SELECT player_id, number FROM players_inboxentry"
COUNTERS = "SELECT player_id, last_number FROM players_inbox"

# These two give (player, type, game or tournament, turn or the player who acted).
STORED = """
    SELECT player_id, type, coalesce(data->>'game', data->>'tournament'),
        coalesce((data->>'turn')::bigint, actor_id)
    FROM players_inboxentry
    WHERE NOT (type = 'joined' AND data->>'game' IN (
        SELECT id FROM games_game WHERE created_at < %(since)s
    ))
"""
OWED = """
    WITH seat AS (SELECT * FROM games_seat WHERE player_id IS NOT NULL),
        event AS (SELECT * FROM games_event WHERE at >= %(since)s)

    SELECT player_id, CASE type WHEN 'started' THEN 'game_started' ELSE 'game_over' END,
        game_id, NULL::bigint
    FROM event JOIN seat USING (game_id)
    WHERE type IN ('started', 'finished', 'aborted')

    -- Whoever misses a turn is told. An `away` event follows the turn that caused it.
    UNION ALL SELECT player_id, event.type, event.game_id, (turn.data->>'turn')::bigint
    FROM event
    JOIN seat ON seat.game_id = event.game_id AND seat.number = (event.data->>'seat')::int
    JOIN event turn ON turn.game_id = event.game_id
        AND turn.seq = event.seq - (event.type = 'away')::int
    WHERE event.type IN ('skipped', 'away')

    -- Seats are taken in order, and a tournament seats its players itself.
    UNION ALL SELECT seat.player_id, 'joined', game_id, later.player_id
    FROM seat JOIN seat later USING (game_id) JOIN games_game game ON game.id = game_id
    WHERE later.number > seat.number AND tournament_id IS NULL AND created_at >= %(since)s

    UNION ALL SELECT player_id, 'round_started', game_id, NULL
    FROM seat JOIN tournaments_pairing USING (game_id)

    UNION ALL SELECT player_id, 'tournament_over', tournament_id, NULL
    FROM tournaments_tournamententry

    UNION ALL SELECT player_id, 'withdrawn_from_tournament', tournament_id, NULL
    FROM tournaments_tournamententry WHERE withdrawn_at IS NOT NULL
"""


def inspect(stack, since, tally):
    """A sentence for each broken promise.

    Release 1.0.0 had no inboxes, so nothing is owed before `since`. A seat does not say
    when it was taken, so `joined` is not checked at the tables of that time.
    """
    stored, owed = (stack.execute(query, {"since": since}) for query in (STORED, OWED))
    numbers = stack.execute(NUMBERS)
    tally["inbox entries"] = len(numbers)
    return [*misnumbered(numbers, dict(stack.execute(COUNTERS))), *breaches(stored, owed)]


def misnumbered(numbers, last_numbers):
    by_player = defaultdict(list)
    for player, number in sorted(numbers):
        by_player[player].append(number)
    for player in {*by_player, *last_numbers}:
        if by_player[player] != list(range(1, last_numbers.get(player, 0) + 1)):
            yield f"inbox {player}: its numbers have a gap or a double"


def breaches(stored, owed):
    for player, kind, subject, _ in Counter(owed) - Counter(stored):
        yield f"inbox {player}: {kind} of {subject} is missing"
    for player, kind, subject, _ in Counter(stored) - Counter(owed):
        yield f"inbox {player}: {kind} of {subject} is there more often than it is owed"
