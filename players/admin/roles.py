"""Ready-made groups of permissions. Every `migrate` makes them match this release."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.db.models.signals import post_migrate
from django.dispatch import receiver

# The prefix keeps them apart from the groups that a site has made for itself.
OBSERVER, MODERATOR, OPERATOR = "Role: observer", "Role: moderator", "Role: operator"

# No role reveals secrets, sets passwords or deletes accounts.
_OBSERVING = [
    "core.view_auditentry",
    *(f"games.view_{model}" for model in ("game", "seat", "event", "series", "review")),
    "games.view_dailyusage",
    *("ratings.view_rating", "ratings.view_entry"),
    *("tournaments.view_tournament", "tournaments.view_tournamententry"),
]
_REFEREEING = [
    *_OBSERVING,
    *("games.operate_game", "tournaments.cancel_tournament"),
    *("clubs.view_club", "clubs.view_membership", "clubs.close_club"),
    *("players.view_player", "oauth2_provider.view_application"),
]
ROLES = {
    OBSERVER: _OBSERVING,
    MODERATOR: [
        *_REFEREEING,
        *("players.change_player", "ratings.annul_ratedgame"),
        *("players.view_report", "players.handle_report"),
        *("players.view_token", "players.delete_token"),
        *("oauth2_provider.view_accesstoken", "oauth2_provider.delete_accesstoken"),
    ],
    OPERATOR: [
        *_REFEREEING,
        *("games.view_heartbeat", "players.view_ratecounter"),
        *("players.view_delivery", "players.change_delivery"),
        *("players.view_webhook", "players.view_pushsubscription"),
        *("players.view_stoppedapp", "oauth2_provider.change_application"),
    ],
}


@receiver(post_migrate, sender=installed.get_app_config("players"))
def update_roles(using: str, apps: Any = installed, **kwargs: Any) -> None:
    try:
        group, permission = apps.get_model("auth.Group"), apps.get_model("auth.Permission")
    except LookupError:  # migrated only part of the way
        return
    # Django makes an app's permissions on that app's signal, which may come after this one.
    for label in sorted({name.partition(".")[0] for role in ROLES.values() for name in role}):
        create_permissions(installed.get_app_config(label), verbosity=0, using=using, apps=apps)
    rows = permission.objects.using(using).values_list("content_type__app_label", "codename", "pk")
    ids = {f"{label}.{codename}": pk for label, codename, pk in rows}
    for name, role in ROLES.items():
        row, _ = group.objects.using(using).get_or_create(name=name)
        row.permissions.set([ids[each] for each in role if each in ids])
