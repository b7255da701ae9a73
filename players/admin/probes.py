"""The buttons with which staff try mail and push, on themselves."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages

from players.models import Player
from players.notifications.transports import probes
from turtlerace.core.admin.operations import Operation, Refused


class Probe(Operation):
    target: Player
    permissions = ["players.change_delivery"]
    answers: list[tuple[str, probes.Answer]]  # by the server's name

    def is_permitted(self) -> bool:
        return super().is_permitted() and self.target.pk == self.staff.pk

    def perform(self) -> str:
        if not all(answer.is_taken for _server, answer in self.answers):
            self.level = messages.ERROR
        return " ".join(
            f"{server} {'took' if is_taken else 'did not take'} the test: “{text}”."
            for server, (is_taken, text) in self.answers
        )


class SendTestLetter(Probe):
    slug = "test_letter"
    label = "Send a test letter"
    effect = "It is sent at once, and you are shown the mail server's answer."

    address = forms.EmailField(label="To")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"address": self.target.email}

    def prepare(self) -> None:
        if ".smtp." not in settings.EMAIL_BACKEND:
            raise Refused("No mail server is set. Name one in TURTLERACE_EMAIL_URL.")
        self.answers = [(settings.EMAIL_HOST, probes.send_letter(self.cleaned_data["address"]))]


class SendTestPush(Probe):
    slug = "test_push"
    label = "Send a test push"
    effect = "It goes to your newest device, and you are shown its push service's answer."

    def prepare(self) -> None:
        if (device := self.target.push_subscriptions.order_by("created_at").last()) is None:
            raise Refused("You have no device. Log in on the site, and switch push on in Settings.")
        self.answers = [(str(device), probes.send_push(device))]
