"""Examples for the OpenAPI document."""

from games.core.models import Game

_SEAT = {
    "state": "playing",
    "strikes": 0,
    "hand_count": 5,
    "turtle": None,
    "invited": None,
    "bank_seconds": 0,
    "vacation_until": None,
    "bot_account": False,
    "series_leaves": 0,
    "rating": None,
    "rating_change": None,
}

GAME = {
    "id": "k3q7zt2mwx5hd4rb6ycn",
    "status": "active",
    "options": {
        "seats": 2,
        "bots": ["hard"],
        **Game().options(),
    },
    "turn": 3,
    "current_seat": 0,
    "deadline": "2027-01-02T10:00:00.000000Z",
    "pause": None,
    "next_pause": None,
    "last_event": 3,
    "towers": [
        {"space": 0, "turtles": ["yellow"]},
        {"space": 0, "turtles": ["green"]},
        {"space": 0, "turtles": ["purple"]},
        {"space": 1, "turtles": ["blue", "red"]},
    ],
    "deck_count": 40,
    "discard": ["blue+1", "red+1"],
    "seats": [
        {"seat": 0, "player": "anna", "bot": None, **_SEAT},
        {"seat": 1, "player": None, "bot": "hard", **_SEAT},
    ],
    "you": {
        "seat": 0,
        "turtle": "red",
        "hand": ["blue+1", "blue+1", "green-1", "red-1", "purple+2"],
        "legal_moves": [
            {"card": "blue+1", "turtle": "blue"},
            {"card": "red-1", "turtle": "red"},
            {"card": "purple+2", "turtle": "purple"},
        ],
        "move_effects": [
            {"from_space": 1, "to_space": 2, "carried": ["red"]},
            {"from_space": 1, "to_space": 0, "carried": []},
            {"from_space": 0, "to_space": 2, "carried": []},
        ],
        "plan": None,
        "plan_stopped": None,
        "planned_turns": [],
        "if_resigned": {"state": "resigned", "ending": "aborted"},
        "if_timed_out": {"timeouts": 3, "state": "away", "ending": "aborted"},
    },
    "series": None,
    "tournament": None,
    "result": None,
    "explanation": None,
    "abort_reason": None,
    "annulled": False,
    "allows_hints": True,
    "host_seat": 0,
    "rematch": None,
    "waiting": None,
    "is_rematch": False,
    "created_at": "2027-01-01T09:58:00.000000Z",
    "expires_at": None,
    "fills_at": None,
    "seat_expires_at": None,
    "ended_at": None,
    "seed_hash": "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
}

EVENTS = {
    "results": [
        {
            "seq": 2,
            "type": "moved",
            "at": "2027-01-01T09:59:00.000000Z",
            "turn": 1,
            "seat": 0,
            "card": "blue+1",
            "turtle": "blue",
            "from_space": 0,
            "to_space": 1,
            "carried": [],
            "stand_in": False,
            "timed_out": False,
        }
    ],
    "next": None,
}
