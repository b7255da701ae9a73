from datetime import timedelta

import pytest

from tests.support.clients import ok, refusal
from tests.support.local import play_out, play_turn, start_game


def test_a_spectator_needs_no_token_and_has_no_seat(anna, boris, anonymous):
    view = anonymous.view(start_game(anna, boris, bots=["easy"]))

    assert view["you"] is None
    assert [(seat["player"], seat["bot"], seat["turtle"]) for seat in view["seats"]] == [
        ("anna", None, None),
        ("boris", None, None),
        (None, "easy", None),
    ]
    assert view["deck_count"] == 37


def test_an_etag_is_for_one_viewer_and_one_state(anna, boris):
    game = start_game(anna, boris)
    url = f"/games/{game}"
    held = {"If-None-Match": anna.get(url)["ETag"]}

    assert anna.get(url, headers=held).status_code == 304
    assert boris.get(url, headers=held).status_code == 200
    play_turn(game, anna, boris)
    assert anna.get(url, headers=held).status_code == 200


@pytest.mark.parametrize("form", ['W/"{}"', '"{}-gzip"', '"other", W/"{}"', "{}"])
def test_an_etag_survives_what_proxies_do_to_it(anna, form):
    url = f"/games/{anna.create()}"
    tag = anna.get(url)["ETag"]

    response = anna.get(url, headers={"If-None-Match": form.format(tag.strip('"'))})

    assert (response.status_code, response["ETag"]) == (304, tag)
    assert response["Cache-Control"] == "private, no-cache"


def test_no_etag_opens_a_private_game(anna, boris):
    url = f"/games/{anna.create(visibility='private')}"

    for tag in (anna.get(url)["ETag"], "*"):
        assert refusal(boris.get(url, headers={"If-None-Match": tag})) == (404, "not_found")


def test_the_list_has_public_games_and_my_own(anna, boris, anonymous, clock):
    public = anna.create()
    clock.advance(timedelta(seconds=1))
    private = anna.create(visibility="private", bots=["easy"])

    assert anna.listed() == anna.listed("mine=true") == [private, public]
    assert boris.listed() == anonymous.listed() == [public]
    assert boris.listed("mine=true") == boris.listed("status=active") == []
    assert anna.listed("status=%20Active&mine=True&seats=") == [private]
    assert refusal(anonymous.get("/games?mine=true")) == (401, "not_authenticated")


def test_my_turn_lists_whole_views_most_urgent_first(anna, boris):
    games = [start_game(anna, boris, turn_seconds=seconds) for seconds in (900, 60, 86400, 600)]
    anna.move(games[3])

    listed = ok(anna.get("/games?my_turn=true"))["results"]

    assert listed == [anna.view(games[number]) for number in (1, 0, 2)]
    assert boris.listed("my_turn=true") == [games[3]]


def test_the_lobby_lists_tables_that_i_can_join(anna, boris, vera):
    quick = anna.create(turn_seconds=60, seats=3)
    slow = anna.create(open_turtles=True, start_towers="split")
    ok(anna.act(anna.create(), "invitations", username="vera"))
    anna.create(visibility="private")
    anna.create(bots=["easy"])

    assert boris.listed("joinable=true") == [slow, quick]
    assert anna.listed("joinable=true") == []
    for query in ("seats=3", "max_turn_seconds=60", "open_turtles=false", "start_towers=keep"):
        assert boris.listed(f"joinable=true&{query}") == [quick]
    assert boris.listed("joinable=true&min_turn_seconds=61") == [slow]


@pytest.mark.parametrize("query", ["mine=true", "my_turn=true"])
def test_pages_have_no_gap_or_repeat_even_between_equal_times(anna, boris, clock, query):
    games = {start_game(anna, boris) for _ in range(7)}

    seen, url = [], f"/games?limit=3&{query}"
    while url:
        page = ok(anna.get(url))
        seen += [game["id"] for game in page["results"]]
        url = page["next"]

    assert sorted(seen) == sorted(games)


def test_the_log_is_gapless_and_can_be_read_from_any_point(anna, anonymous):
    game = start_game(anna, bots=["easy"])
    last = play_out(game, anna)["last_event"]

    page = ok(anonymous.get(f"/games/{game}/events?after=2&limit=3"))
    rest = ok(anonymous.get(page["next"].replace("limit=3", "limit=1000")))

    assert [event["seq"] for event in page["results"] + rest["results"]] == [*range(3, last + 1)]
    assert rest["next"] is None
    assert anna.events(game)[0]["type"] == "started"


def test_a_profile_counts_games_and_shows_nothing_private(anna, boris, anonymous):
    ok(anna.set_email("anna@example.org"))
    ok(boris.act(start_game(anna, boris), "resign"))
    ok(anna.act(start_game(anna, bots=["easy"]), "resign"))
    ok(anna.act(anna.create(), "cancel"))
    start_game(anna, boris)

    profile = ok(anonymous.get("/players/ANNA"))

    del profile["joined_at"]
    totals = {"games": 2, "wins": 1, "losses": 1, "leaves": 3, "timeouts": 0, "no_shows": 1}
    labels = {"bot": False, "guest": False, "rating": None}
    assert profile == {
        "username": "anna",
        "vacation_until": None,
        "pupil_of": None,
        **labels,
        **totals,
    }
