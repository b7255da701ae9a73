from games.core.models.event import Event
from games.core.models.game import Game
from games.core.models.heartbeat import Heartbeat
from games.core.models.idempotency_key import IdempotencyKey
from games.core.models.note import Note
from games.core.models.review import Review
from games.core.models.seat import Seat
from games.core.models.series import Series
from games.core.models.usage import DailyUsage

__all__ = [
    "DailyUsage",
    "Event",
    "Game",
    "Heartbeat",
    "IdempotencyKey",
    "Note",
    "Review",
    "Seat",
    "Series",
]
