from django.apps import AppConfig
from django.core.signals import request_started

from turtlerace.database import drop_dead_connection


class ProjectConfig(AppConfig):
    name = "turtlerace"

    def ready(self) -> None:
        request_started.connect(drop_dead_connection)
