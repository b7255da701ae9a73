from django.conf import settings
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.api.endpoint import ApiView, endpoint
from players.registration import MODES
from turtlerace.core.api.serializers import Choice, Serializer


class SiteSerializer(Serializer):
    """What this site offers, so that a client promises nothing else."""

    registration = Choice(
        MODES,
        help_text="Whether it takes new players and guests. Unless it is `on`, reading anything "
        "of players, games, clubs or tournaments needs a token.",
    )
    mail = serializers.BooleanField(help_text="False when no letter can reach anyone.")
    mail_printed = serializers.BooleanField(
        help_text="Letters are printed where the server runs. Only on a loopback address."
    )
    contact = serializers.CharField(allow_null=True, help_text="How to reach whoever runs it.")


class SiteView(ApiView):
    tag = "account"

    @endpoint("getSite", "About this site", scopes=[], answers={200: SiteSerializer})
    def get(self, request: Request) -> Response:
        return self.answer(
            {
                "registration": settings.REGISTRATION,
                "mail": settings.SENDS_MAIL,
                "mail_printed": settings.PRINTS_MAIL,
                "contact": settings.CONTACT or None,
            }
        )
