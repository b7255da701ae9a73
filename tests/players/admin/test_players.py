import pytest
from django.contrib.auth.models import Group, Permission

from players.admin.players import PlayerAdmin
from players.models import Player
from tests.support.clients import PASSWORD, ok
from tests.support.local import LocalClient, play_out, rig, start_game
from tests.support.staff import Staff, admin_history, game_url, player_url, text

PLAYERS = "/admin/players/player/"
NEW_PASSWORD = {"password1": "a fine cabbage", "password2": "a fine cabbage"}


@pytest.fixture
def moderator(clock):
    return Staff("moderator", "add_player", "change_player", "delete_player", "change_group")


def delete_one(staff, player):
    staff.read(player_url(player, "delete"))
    return staff.post(player_url(player, "delete"), {"post": "yes"})


def delete_ticked(staff, player, **more):
    ticked = {"action": "delete_selected", "_selected_action": player.pk, **more}
    text(staff.post(PLAYERS, ticked))
    return staff.post(PLAYERS, ticked | {"post": "yes"})


@pytest.mark.parametrize("delete", [delete_one, delete_ticked])
def test_play_goes_on_when_the_host_is_deleted_on_their_turn(
    root, moderator, game, anna, boris, vera, delete
):
    earlier = start_game(anna, boris)
    play_out(earlier, anna, boris)
    history = boris.events(earlier)

    assert delete(moderator, anna.player).status_code == 302

    assert anna.get("/me").status_code == 401
    seat = boris.view(game)["seats"][0]
    assert (seat["player"], seat["state"]) == (None, "resigned")
    assert play_out(game, boris, vera)["status"] == "finished"
    assert boris.events(earlier) == history
    assert "deleted player (seat 0) resigns." in root.read(game_url(game))


def test_a_bulk_deletion_takes_only_the_ticked_players(root, anna, boris):
    delete_ticked(root, anna.player, select_across=1)
    assert set(Player.objects.values_list("username", flat=True)) == {"root", "boris"}


@pytest.mark.parametrize("delete", [delete_one, delete_ticked])
def test_a_deletion_that_a_damaged_game_stops_leaves_no_trace(root, game, anna, delete):
    rig(game, hands=["nonsense"])
    assert delete(root, anna.player).status_code == 409
    assert anna.get("/me").status_code == 200
    assert admin_history() == []


def test_a_player_is_suspended_and_reinstated(moderator, game, anna, boris):
    page = moderator.confirm(player_url(anna.player, "suspend"))
    assert "Reinstate" in page
    assert anna.get("/me").status_code == 401
    assert boris.view(game)["seats"][0]["state"] == "away"

    moderator.confirm(player_url(anna.player, "reinstate"))
    ok(anna.act(game, "reclaim"))
    assert admin_history() == [("moderator", "Suspended anna."), ("moderator", "Reinstated anna.")]


def test_a_player_is_added_while_registration_is_closed(moderator, anonymous, settings):
    settings.REGISTRATION = "off"
    new = {"username": "Жанна  Д", "is_superuser": "on", **NEW_PASSWORD}
    assert moderator.post(PLAYERS + "add/", new).status_code == 302
    ok(anonymous.post("/tokens", {"username": "жанна д", "password": "a fine cabbage"}))
    assert not Player.objects.get(username="Жанна Д").is_superuser


@pytest.mark.parametrize("name", ["ANNA", "аnnа", "<b>", "a", "", "a" * 31])
def test_a_name_is_held_to_the_same_rules_as_at_registration(moderator, anna, boris, name):
    for url in PLAYERS + "add/", player_url(boris.player):
        response = moderator.post(url, {"username": name, "language": "en", **NEW_PASSWORD})
        assert list(response.context["adminform"].form.errors) == ["username"]


def test_a_renamed_player_is_found_by_the_new_name(moderator, anna):
    player = anna.player
    moderator.post(player_url(player), {"username": "Anya", "language": "en"})
    assert moderator.listed(PLAYERS + "?q=anya") == [player.pk]


def test_saving_a_player_does_not_undo_a_suspension_meanwhile(moderator, anna, monkeypatch):
    stale = anna.player
    monkeypatch.setattr(PlayerAdmin, "get_object", lambda *args: stale)
    Player.objects.filter(pk=stale.pk).update(is_active=False)
    moderator.post(player_url(stale), {"username": "anna", "language": "ru"})
    assert (anna.player.language, anna.player.is_active) == ("ru", False)


def test_the_form_changes_neither_address_nor_suspension(root, anna):
    root.post(player_url(anna.player), {"username": "anna", "language": "ru", "email": "x@y.org"})
    assert (anna.player.language, anna.player.email, anna.player.is_active) == ("ru", "", True)


def test_only_a_superuser_grants_powers(root, moderator, anna):
    reveal = Permission.objects.get(codename="reveal_secrets")
    group = Group.objects.create(name="judges")
    grant = {"username": "anna", "language": "en", "is_staff": "on", "user_permissions": reveal.pk}

    moderator.post(player_url(anna.player), grant | {"is_superuser": "on", "groups": group.pk})
    assert not anna.player.is_staff
    assert not anna.player.get_all_permissions()
    assert not anna.player.groups.exists()
    own = grant | {"username": "moderator"}
    assert moderator.post(player_url(moderator.player), own).status_code == 403
    edit = {"name": "judges", "permissions": reveal.pk}
    assert moderator.post(f"/admin/auth/group/{group.pk}/change/", edit).status_code == 403

    root.post(player_url(anna.player), grant)
    assert anna.player.has_perm("games.reveal_secrets")


def test_only_a_superuser_touches_staff_and_never_their_own_account(root, moderator):
    judge = Staff("judge", "change_player", "delete_player", "reveal_secrets")
    for staff, target in (judge, root.player), (judge, moderator.player), (root, root.player):
        for page in "suspend", "password", "delete":
            sent = {"post": "yes", **NEW_PASSWORD}
            assert staff.post(player_url(target, page), sent).status_code == 403
        assert delete_ticked(staff, target).status_code == 403
    assert "Suspended moderator." in root.confirm(player_url(moderator.player, "suspend"))


def test_setting_a_password_revokes_the_tokens_and_is_logged(root, anna):
    root.confirm(player_url(anna.player, "password"), **NEW_PASSWORD)
    assert anna.player.check_password("a fine cabbage")
    assert anna.get("/me").status_code == 401
    assert admin_history() == [("root", "Set a new password for anna.")]


def test_changing_my_own_password_revokes_my_tokens_but_keeps_me_logged_in(root):
    api = LocalClient.of(root.player)
    typed = {f"new_{name}": value for name, value in NEW_PASSWORD.items()}

    page = root.post("/admin/password_change/", {"old_password": PASSWORD, **typed}, follow=True)

    assert "Your password was changed" in text(page)
    assert Player.objects.get(pk=root.player.pk).check_password("a fine cabbage")
    assert api.get("/me").status_code == 401


@pytest.mark.parametrize("typed", [("12345", "12345"), ("a fine cabbage", "a fine carrot")])
def test_a_weak_or_mistyped_password_is_not_set(root, anna, typed):
    root.confirm(player_url(anna.player, "password"), password1=typed[0], password2=typed[1])
    assert anna.player.check_password(PASSWORD)


def test_a_password_is_no_way_round_to_a_hand(root, moderator, anna):
    url = player_url(anna.player, "password")
    assert moderator.post(url, NEW_PASSWORD).status_code == 403
    start_game(anna, LocalClient.of(root.player))
    assert "You sit in a game with this player." in root.confirm(url, **NEW_PASSWORD)
    assert anna.player.check_password(PASSWORD)
