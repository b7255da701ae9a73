from typing import Any

from django.db import migrations

from turtlerace.core.text import fold


def fold_names(apps: Any, schema_editor: Any) -> None:
    stored = apps.get_model("games.Game").objects.using(schema_editor.connection.alias)
    rows = list(stored.exclude(name="").only("name"))
    for row in rows:
        row.folded_name = fold(row.name)
    stored.bulk_update(rows, ["folded_name"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_classes")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
