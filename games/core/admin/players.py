"""What games add to a player's page."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from games.core.models import Game, Seat
from games.rules.state import SeatState
from players.admin.operations import CONFLICTS_OF_INTEREST, AccountOperation
from players.admin.players import PlayerAdmin
from players.models import Player
from players.services import passwords
from turtlerace.core.admin.operations import Refused
from turtlerace.core.lanes import Lane


def _password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


@PlayerAdmin.operations.register
class SetPassword(AccountOperation):
    """Set a password. It opens the player's hands, so it counts as a look at secrets."""

    slug = "password"
    label = "Set a password"
    effect = "Their tokens are revoked, and they are logged out everywhere."
    permissions = ["players.change_player", "games.reveal_secrets"]
    lane = Lane.PASSWORDS

    password1 = _password_field("New password")
    password2 = _password_field("The same again")

    def is_permitted(self) -> bool:
        return super().is_permitted() and not self.target.is_pupil

    def clean_password1(self) -> str:
        validate_password(self.cleaned_data["password1"], self.target)
        return str(self.cleaned_data["password1"])

    def clean_password2(self) -> str:
        if self.data.get("password1") != self.cleaned_data["password2"]:
            raise ValidationError("The two passwords differ.")
        return str(self.cleaned_data["password2"])

    def perform(self) -> str:
        theirs = Game.objects.filter(status__in=Game.OPEN, seats__player=self.target)
        if theirs.filter(seats__player=self.staff.pk).exists():
            raise Refused("You sit in a game with this player. Ask another admin.")
        password = self.cleaned_data["password1"]
        passwords.change_password(
            player=self.target, new_password=password, keep_token="", by_admin=True
        )
        return f"Set a new password for {self.target}."


@CONFLICTS_OF_INTEREST.register
def _races_against(staff: Any, player: Player) -> bool:
    own = Seat.objects.filter(player=staff.pk, game__status=Game.Status.ACTIVE)
    return own.exclude(state=SeatState.RESIGNED).filter(game__seats__player=player).exists()
