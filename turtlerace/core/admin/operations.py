from typing import Any, ClassVar
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from turtlerace.core.lanes import Lane
from turtlerace.core.problems import Problem


class Refused(Problem):
    code = "refused"


class Operation(forms.Form):
    """A button on a row's page, with the form that confirms it."""

    slug: ClassVar[str]
    label: ClassVar[str]
    effect: ClassVar[str]
    permissions: ClassVar[list[str]]
    result_template: ClassVar[str] = ""
    lane: ClassVar[Lane] = Lane.BULK
    level = messages.SUCCESS
    player: Any = None  # whom it was done to, if not the row's owner

    submission = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def __init__(self, request: HttpRequest, target: Any, data: Any = None) -> None:
        super().__init__(data)
        self.staff, self.target = request.user, target

    def applies(self) -> bool:
        """Whether to offer it. The service may still refuse it."""
        return True

    def is_permitted(self) -> bool:
        return self.staff.has_perms(self.permissions)

    def prepare(self) -> None:
        """Do any slow work, before the transaction begins. It too may raise a Problem."""

    def perform(self) -> str:
        """Do it, and say what was done for the audit trail, or raise a Problem."""
        raise NotImplementedError
