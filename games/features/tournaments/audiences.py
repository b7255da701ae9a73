from django.db.models import Q

from games.core.audiences import AUDIENCES, Audience
from games.features.tournaments.models import Tournament, TournamentEntry

# The games of a club's tournament are only for its members until it is over, and in a class always.
_WITH_ACCESS = Q(tournament__club=None) | Q(
    tournament__ended_at__isnull=False, tournament__club__pupils=None
)

AUDIENCES.register(
    Audience(
        "entrants",
        "tournament_id",
        TournamentEntry.objects.filter(_WITH_ACCESS, player__isnull=False),
        "tournament",
        # A club's tournament has no link of its own, so it is as private as its club.
        friends=Q(tournament__visibility="private", tournament__club=None, is_disqualified=False),
        kept_guests=Q(tournament__ended_at=None),
    )
)
AUDIENCES.register(
    Audience("organisers", "tournament_id", Tournament.objects.filter(club=None), "pk", "organiser")
)
