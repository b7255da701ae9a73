"""Whether the site is set up well. A line that is wrong says what to do."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Min, Q
from django.utils import timezone
from django.utils.timesince import timesince

from games.core.models import Heartbeat
from players.models import Player, PushSubscription, Report
from players.notifications import outbox
from turtlerace.core.checks import check_mail
from turtlerace.core.links import is_loopback

OLD_BACKUP = timedelta(days=7)
OLD_REPORT = timedelta(days=3)


class Check(NamedTuple):
    subject: str
    state: str
    advice: str = ""  # only if something is wrong


def checks() -> list[Check]:
    return [_https(), _mail(), _push(), _backup(), _reports(), _contact()]


def _https() -> Check:
    if settings.SECURE_SSL_REDIRECT:
        return Check("HTTPS", f"Links lead to {settings.PUBLIC_URL}.")
    return Check(
        "HTTPS",
        f"Links lead to {settings.PUBLIC_URL}, where passwords and codes travel unencrypted.",
        "Unless you trust the whole network, put a proxy that ends TLS in front. Then set "
        "TURTLERACE_PUBLIC_URL to its https address, and TURTLERACE_TRUSTED_PROXIES.",
    )


def _mail() -> Check:
    if warnings := check_mail():
        return Check("Mail", warnings[0].msg, warnings[0].hint or "")
    if not settings.SENDS_MAIL:
        return Check("Mail", "You chose to send none.")
    if outbox.mail_trouble():
        advice = "Send a test letter to see its answer, and mend TURTLERACE_EMAIL_URL."
        return Check("Mail", f"{settings.EMAIL_HOST} is not taking mail.", advice)
    return Check("Mail", f"It is sent by {settings.EMAIL_HOST}.")


def _push() -> Check:
    if not (settings.SECURE_SSL_REDIRECT or is_loopback(settings.PUBLIC_HOST)):
        return Check("Push", "Browsers offer none over plain HTTP.", "Set up HTTPS.")
    if refused := PushSubscription.objects.exclude(refusal="").first():
        return Check(
            "Push",
            f"{refused} refused a push: {refused.refusal}",
            "Set TURTLERACE_EMAIL_FROM to an address at a domain of yours, and send a test push.",
        )
    return Check("Push", "No push service has refused one.")


def _backup() -> Check:
    advice = "Run “turtlerace backup FILE” every day, and keep the file on another machine."
    if (last := Heartbeat.objects.filter(name=Heartbeat.BACKUP).first()) is None:
        return Check("Backup", "None was made with “turtlerace backup”.", advice)
    is_old = timezone.now() - last.at > OLD_BACKUP
    return Check("Backup", f"The last was made {timesince(last.at)} ago.", advice if is_old else "")


def _reports() -> Check:
    may_handle = (
        Q(is_superuser=True)
        | Q(user_permissions__codename="handle_report")
        | Q(groups__permissions__codename="handle_report")
    )
    handlers = Player.objects.filter(may_handle, is_staff=True, is_active=True).distinct().count()
    advice = "Open a player's page, and tick “Is staff” and the role of moderator."
    if not handlers:
        return Check("Reports", "Nobody can handle them.", advice)
    oldest = Report.objects.filter(status=Report.Status.OPEN).aggregate(at=Min("created_at"))["at"]
    if oldest and timezone.now() - oldest > OLD_REPORT:
        state = f"One has waited for {timesince(oldest)}."
        return Check("Reports", state, f"Handle it, or add a moderator. {advice}")
    return Check("Reports", f"Staff who can handle them: {handlers}. None is overdue.")


def _contact() -> Check:
    if settings.CONTACT:
        return Check("Contact", f"The privacy page gives {settings.CONTACT}.")
    return Check("Contact", "The privacy page names nobody to ask.", "Set TURTLERACE_CONTACT.")
