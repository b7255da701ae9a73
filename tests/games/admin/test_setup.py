from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.admin import setup
from games.core.models import Heartbeat
from games.core.services import heartbeats
from players.models import Player, Report
from tests.support.channels import push_service, smtp  # noqa: F401
from tests.support.clients import ok
from tests.support.local import LocalClient
from tests.support.receivers import status
from tests.support.staff import Staff, player_url


def wrong():
    return {check.subject: check.advice for check in setup.checks() if check.advice}


@pytest.fixture
def well_set_up(root, settings):
    settings.SECURE_SSL_REDIRECT, settings.CONTACT = True, "the head teacher"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.DEFAULT_FROM_EMAIL = "race@turtles.example"
    heartbeats.beat(Heartbeat.BACKUP)


def test_a_bare_site_is_told_what_to_do(root, settings):
    settings.PUBLIC_HOST = "school.lan"

    assert wrong().keys() == {"HTTPS", "Mail", "Push", "Backup", "Contact"}
    assert "Run “turtlerace backup FILE” every day" in root.read("/admin/")


def test_a_backup_grows_old(well_set_up, clock):
    assert wrong() == {}
    clock.advance(timedelta(days=8))
    assert wrong().keys() == {"Backup"}


def test_reports_need_someone_who_handles_them(well_set_up):
    Player.objects.update(is_superuser=False)
    assert wrong().keys() == {"Reports"}
    Staff("moderator", "handle_report")
    assert wrong() == {}


def test_a_report_that_waits_shows_that_nobody_handles_them(root, anna, boris):
    ok(anna.post("/reports", {"player": "boris", "reason": "name"}))
    assert "Reports" not in wrong()
    Report.objects.update(created_at=timezone.now() - timedelta(days=4))
    assert "Handle it" in wrong()["Reports"]


def test_a_test_letter_shows_the_mail_servers_answer(root, smtp):  # noqa: F811
    def send():
        return root.confirm(player_url(root.player, "test_letter"), address="me@example.org")

    assert "127.0.0.1 took the test: “250 OK”" in send()
    assert [letter["To"] for letter in smtp.take()] == ["me@example.org"]
    smtp.refusal = "550 5.7.1 <b>Relaying</b> denied"
    assert "did not take the test: “550 5.7.1 <b>Relaying</b> denied”" in send()
    smtp.stop()
    assert "ConnectionRefusedError" in send()


def test_with_no_mail_server_or_device_the_buttons_say_so(root):
    letter, push = (player_url(root.player, page) for page in ("test_letter", "test_push"))

    assert "No mail server is set" in root.confirm(letter, address="me@example.org")
    assert "switch push on" in root.confirm(push)


def test_a_test_push_shows_the_push_services_answer(root, push_service):  # noqa: F811
    phone, url = (
        push_service.subscribe(LocalClient.of(root.player)),
        player_url(root.player, "test_push"),
    )

    assert "took the test: “HTTP 201”" in root.confirm(url)
    assert [push.entry["text"] for push in phone.take()] == ["Push works on this device"]
    phone.respond = status(403, b"BadJwtToken")
    assert "did not take the test: “HTTP 403 BadJwtToken”" in root.confirm(url)


def test_staff_try_only_their_own_devices(root, anna):
    assert root.get(player_url(anna.player, "test_push")).status_code == 403
