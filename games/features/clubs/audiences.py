from django.db.models import Q

from games.core.audiences import AUDIENCES, Audience
from games.features.clubs.models import Membership

AUDIENCES.register(
    Audience(
        "members",
        "club_id",
        Membership.objects.all(),
        "club",
        friends=Q(club__visibility="private"),
        kept_guests=Q(),
        supervisors=Q(role__in=Membership.ORGANISING),
    )
)
