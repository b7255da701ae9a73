"""A letter or a push that is sent at once, for an admin who wants the other server's answer."""

import asyncio
from smtplib import SMTP, SMTPException, SMTPResponseException
from typing import NamedTuple, cast

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.utils.encoding import force_str

from players.models import PushSubscription
from players.notifications import letters, push_keys
from players.notifications.account import Ping
from players.notifications.transports import push
from players.notifications.transports.http import attempt


class PushPing(Ping):
    def headline(self) -> str:
        return "Push works on this device"  # in the admin's language


class Answer(NamedTuple):
    is_taken: bool
    text: str


def send_letter(recipient: str) -> Answer:
    letter = letters.plain(recipient, "A test from Turtle Race", ["This site can send you mail."])
    try:
        with EmailBackend() as backend:
            code, reply = _hand_over(letter, cast(SMTP, backend.connection))
    except SMTPResponseException as error:
        code, reply = error.smtp_code, force_str(error.smtp_error, errors="replace")
    except (SMTPException, OSError) as error:
        return Answer(False, f"{type(error).__name__}: {error}")
    return Answer(code < 300, f"{code} {reply}")


def _hand_over(letter: EmailMessage, server: SMTP) -> tuple[int, str]:
    """Step by step, because `sendmail` drops the server's last answer."""
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sanitize_address(letter.from_email, "utf-8"))
    if code < 300:
        code, reply = server.rcpt(sanitize_address(letter.to[0], "utf-8"))
    if code < 300:
        code, reply = server.data(letter.message().as_string())
    return code, force_str(reply, errors="replace")


def send_push(subscription: PushSubscription) -> Answer:
    post = push.post_for(PushPing(subscription.player), subscription, None, push_keys.site_key())
    outcome = asyncio.run(attempt(post._replace(reason_for=range(1000))))
    text = f"HTTP {outcome.status} {outcome.reason}" if outcome.status else str(outcome.error)
    return Answer(outcome.error is None, text.strip())
