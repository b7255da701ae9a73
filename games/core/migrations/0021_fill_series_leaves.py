from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Sum


def fill_series_leaves(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games.Seat").objects.using(schema_editor.connection.alias)
    later = seats.filter(game__series_number__gt=1)
    earlier = seats.filter(
        number=OuterRef("number"),
        game__series=OuterRef("game__series"),
        game__series_number__lt=OuterRef("game__series_number"),
    )
    total = earlier.values("number").annotate(total=Sum("leaves")).values("total")
    rows = list(later.only("pk").annotate(total=Subquery(total)))
    for row in rows:
        row.series_leaves = row.total or 0
    seats.bulk_update(rows, ["series_leaves"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("games", "0020_series_leaves")]

    operations = [migrations.RunPython(fill_series_leaves, migrations.RunPython.noop)]
