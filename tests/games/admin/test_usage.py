from datetime import timedelta

from django.utils import timezone

from games.core import metrics
from games.core.models import DailyUsage, Event
from games.core.services import usage
from tests.support.clients import ok
from tests.support.local import calm_game, statements
from tests.support.staff import Staff, player_url


def count():
    while usage.count_next_day():
        pass
    return [tuple(getattr(day, f.name) for f in DailyUsage.figures()) for day in usage.days(3)]


def test_each_day_has_its_own_counts(root, clock, anna, boris, vera):
    games = [calm_game(anna, boris, turn_seconds=7 * 86400) for _ in range(3)]
    anna.move(games[0])
    for game in games[:2]:
        clock.advance(timedelta(minutes=10))
        ok(boris.act(game, "resign"))
    assert count()[-1] == (2, 3, 2, 1, 0, 900)

    clock.advance(timedelta(days=2))
    clock.pass_deadline(calm_game(vera, anna, turn_seconds=60))
    clock.pass_deadline(calm_game(vera, anna, turn_seconds=30, on_timeout="bot"))

    assert count() == [(2, 3, 2, 1, 0, 900), (0, 0, 0, 0, 0, 0), (2, 2, 0, 1, 2, 0)]
    page = root.read("/admin/")
    assert "Timeouts 2 today" in page
    assert "2027-03-01: 15 min" in page
    assert b"\nturtlerace_today_games_begun 2.0\n" in metrics.database_metrics()


def test_a_finished_day_is_counted_once_and_the_page_reads_no_event(root, game, clock):
    clock.advance(timedelta(days=1), sweep=False)
    before = count()
    Event.objects.filter(game=game).update(type="moved")

    assert count() == before
    assert not [sql for sql in statements(lambda: root.read("/admin/")) if "games_event" in sql]


def test_a_log_without_its_first_event_does_not_stop_the_count(clock, anna, boris):
    games = [calm_game(anna, boris) for _ in range(2)]
    for game in games:
        ok(boris.act(game, "resign"))
    Event.objects.filter(game=games[0], seq=1).delete()

    assert count()[-1] == (2, 1, 1, 0, 0, 0)


def test_the_charts_need_their_permission(db):
    assert "Players seen" not in Staff("clerk").read("/admin/")
    assert "Players seen" in Staff("reader", "view_dailyusage").read("/admin/")


def test_a_players_page_says_when_they_were_last_seen(root, clock, anna):
    for minutes in 0, 5, 20:
        clock.advance(timedelta(minutes=minutes))
        ok(anna.get("/me"))

    assert anna.player.seen_at == timezone.now()
    assert "Last seen: March 1, 2027, 12:25 p.m." in root.read(player_url(anna.player))
