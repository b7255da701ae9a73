"""The charts on the admin's first page."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.core.models import DailyUsage
from games.core.services import usage
from turtlerace.core.admin.pages import ReadOnlyAdmin
from turtlerace.core.admin.status import Panel

HEIGHT = 30
UNITS = {"days": 86400, "h": 3600, "min": 60, "s": 1}


@admin.register(DailyUsage)
class DailyUsageAdmin(ReadOnlyAdmin[DailyUsage]):
    list_display = ["day", *(field.name for field in DailyUsage.figures())]
    ordering = ["-day"]

    def panels(self, request: HttpRequest) -> Iterator[Panel]:
        days = usage.days()
        charts = [_chart(field, days) for field in DailyUsage.figures()]
        yield Panel("admin/games/usage.html", {"charts": charts, "days": days, "height": HEIGHT})


def _chart(field: Any, days: Sequence[DailyUsage]) -> dict[str, Any]:
    written = _length if field.name.endswith("seconds") else "{:,}".format
    values = [getattr(day, field.name) for day in days]
    most = max(values)
    bars = [
        {"x": x, "height": max(1, round(HEIGHT * value / most)), "text": f"{day}: {written(value)}"}
        for x, (day, value) in enumerate(zip(days, values, strict=True))
        if value
    ]
    title = field.verbose_name
    return {"title": title, "today": written(values[-1]), "most": written(most), "bars": bars}


def _length(seconds: int) -> str:
    units = (f"{seconds / size:.0f} {unit}" for unit, size in UNITS.items() if seconds >= 2 * size)
    return next(units, f"{seconds} s" if seconds else "–")
