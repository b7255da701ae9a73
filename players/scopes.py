from django.db import models
from django.utils.translation import gettext_lazy as _


class Scope(models.TextChoices):
    """What a token may do. None implies another."""

    READ = "read", _("See your games, with your cards and your secret turtle")
    PLAY = "play", _("Join and start games, and make moves for you")
    ACCOUNT = (
        "account",
        _("Manage your account: see its address, and change its tokens, webhooks and settings"),
    )
