from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_seen_at(apps: Any, schema_editor: Any) -> None:
    tokens = apps.get_model("players.Token").objects.filter(player=OuterRef("pk"))
    latest = tokens.order_by("-last_used_at").values("last_used_at")[:1]
    stored = apps.get_model("players.Player").objects.using(schema_editor.connection.alias)
    stored.filter(seen_at=None).update(seen_at=Subquery(latest))


class Migration(migrations.Migration):
    dependencies = [("players", "0018_classes")]

    operations = [migrations.RunPython(fill_seen_at, migrations.RunPython.noop)]
