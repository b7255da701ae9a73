"""Sending mail: promptly, but never in a flood."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.db.models import Max
from django.utils import timezone, translation

from games.notifications import letters
from games.notifications.relevance import News, current_news
from players.models import Delivery, Notice, Player
from players.services import outbox

logger = logging.getLogger(__name__)

MAIL = Delivery.Channel.MAIL
# Someone who is at the table moves before this is up, and the notice goes stale unsent.
GRACE = timedelta(seconds=3)
# The least time between two notices of one kind about one game.
QUIET = timedelta(minutes=10)
MOST_IN_ONE_LETTER = 500
SECONDS_OF_WORK = 3


def send_due_mail() -> None:
    stop = time.monotonic() + SECONDS_OF_WORK
    while time.monotonic() < stop and (first := outbox.due(MAIL).first()) and not outbox.busy(MAIL):
        theirs = outbox.due(MAIL).filter(player_id=first.player_id)
        claimed = outbox.claim(theirs, most=MOST_IN_ONE_LETTER)
        if not claimed:
            return
        with translation.override(claimed[0].player.language), outbox.attempting(claimed):
            _send_to(claimed[0].player, claimed)


def _send_to(player: Player, claimed: Sequence[Delivery]) -> None:
    about_games = []
    for delivery in claimed:
        if not _is_wanted(delivery):
            outbox.drop(delivery)
        elif delivery.game_id:
            about_games.append(delivery)
        else:
            _send(letters.about_account(delivery), [delivery])

    ready = []
    for news in current_news(about_games):
        if (ready_at := _ready_at(player, news)) > timezone.now():
            outbox.put_off(news.delivery, ready_at)
        else:
            ready.append(news)
    if ready:
        _send(letters.about_games(player, ready), [news.delivery for news in ready])


def _is_wanted(delivery: Delivery) -> bool:
    player = delivery.player
    if delivery.notice == Notice.VERIFY_EMAIL:
        # Each request was counted against the address of its day, so only the latest may go out.
        later = player.deliveries.filter(notice=delivery.notice, created_at__gt=delivery.created_at)
        return bool(player.email) and not player.email_verified and not later.exists()
    if delivery.notice == Notice.RESET_PASSWORD:
        return player.email_verified and player.is_active
    return player.wants_mail(delivery.notice)


def _ready_at(player: Player, news: News) -> datetime:
    if player.mail_mode == Player.MailMode.DIGEST:
        digest = news.since.replace(hour=player.digest_hour, minute=0, second=0, microsecond=0)
        return digest if digest > news.since else digest + timedelta(days=1)
    alike = player.deliveries.filter(
        channel=MAIL,
        game_id=news.delivery.game_id,
        notice=news.delivery.notice,
        sent_at__gt=timezone.now() - QUIET,
    )
    last_sent: datetime | None = alike.aggregate(last=Max("sent_at"))["last"]
    return last_sent + QUIET if last_sent else news.since + GRACE


def _send(letter: EmailMessage, deliveries: Sequence[Delivery]) -> None:
    """A server that is down is tried for ever. One that says no is believed in the end."""
    try:
        letter.send()
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        for_good = all(map(outbox.is_too_old, deliveries))
        outbox.mark_failed(deliveries, f"Refused: {type(error).__name__}", for_good=for_good)
    except OSError as error:
        logger.warning("Mail did not go out: %s", type(error).__name__)
        outbox.mark_failed(deliveries, f"{type(error).__name__}: {error}")
    else:
        outbox.mark_sent(deliveries)
