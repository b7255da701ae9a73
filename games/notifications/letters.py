"""Composing mail. It is all plain text, so a name can only ever be text."""

from collections.abc import Sequence
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from games.notifications import wording
from games.notifications.relevance import News
from players import links
from players.models import Delivery, Notice, Player


def about_games(player: Player, news: Sequence[News]) -> EmailMessage:
    paragraphs = list(
        dict.fromkeys(
            f"{wording.headline(each)}.\n{wording.explanation(each)}\n{wording.link(each)}"
            for each in news
        )
    )
    if player.mail_mode == Player.MailMode.DIGEST:
        subject = _("Your daily turtle race digest")
    elif len(paragraphs) > 1:
        subject = _("News from your turtle races")
    else:
        subject = wording.headline(news[0])

    unsubscribe = links.unsubscribe_url(player)
    footer = _("To stop this mail: %(link)s") % {"link": unsubscribe}
    letter = _letter(player, subject, [_greeting(player), *paragraphs, footer])
    letter.extra_headers |= {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return letter


def about_account(delivery: Delivery) -> EmailMessage:
    player = delivery.player
    ignore = _("If you did not ask for this, you need do nothing.")
    if delivery.notice == Notice.VERIFY_EMAIL:
        # It greets nobody: the address may be a stranger's, and the name a message to them.
        ask = _("Open this link within a week to get mail about your turtle races:")
        body = [ask, links.verification_url(player), ignore]
        return _letter(player, _("Confirm your address for Turtle Race"), body)
    ask = _("Open this link within three hours to choose a new password:")
    body = [_greeting(player), ask, links.reset_url(player), ignore]
    return _letter(player, _("Reset your Turtle Race password"), body)


def _greeting(player: Player) -> str:
    return _("Hello, %(name)s!") % {"name": player.username}


def _letter(player: Player, subject: str, paragraphs: list[str]) -> EmailMessage:
    headers = {
        # Django's own would name this machine.
        "Message-ID": make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname),
        "Auto-Submitted": "auto-generated",
    }
    body = "\n\n".join(paragraphs) + "\n"
    return EmailMessage(subject, body, to=[player.email], headers=headers)
