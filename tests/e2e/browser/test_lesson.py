"""A lesson on a bare site with its rate limits on, over plain HTTP by a host name."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.test_class_tournament import play_by_phone
from tests.e2e.browser.test_every_page import faults
from tests.e2e.browser.window import LAN_HOST, PHONE
from tests.e2e.faults.players import hastiest_move
from tests.support.classes import by_card
from tests.support.clients import PASSWORD, Client, ok
from tests.support.clubs import invite_of, make_club
from tests.support.programs import wait_for

NAMES = ["Anna Lind", "Anna Lind", "Борис Орлов", *(f"Pupil No{n}" for n in range(22))]
ROWS = [f"{n}\t{name.replace(' ', chr(9))}\t3B" for n, name in enumerate(NAMES, 1)]
PASTED = "\n".join(["No.\tFirst name\tLast name\tClass", *ROWS[:9], "", *ROWS[9:], ""])


def cards_on(window):
    expect(window.heading).to_have_text("Login cards")
    return [
        {"username": card.locator("h2").inner_text(), "code": card.locator("code").inner_text()}
        for card in window.page.locator(".login-cards li").all()
    ]


def enter(window, card, url, typed=None):
    """By the QR code's link, or else by typing."""
    if typed:
        window.page.get_by_label("The code on your card").fill(typed)
    else:
        window.open(f"/code?code={card['code']}")
    window.press(window.button("Log in"))
    expect(window.heading).to_have_text(f"Hello, {card['username']}!")
    window.player = Client(url, window.logged_in().token)
    return window


def test_from_nothing_to_a_class_at_play(site, new_window):
    site.environment["TURTLERACE_RATE_LIMITS"] = "on"
    local = site.web().url
    url, found = local.replace("127.0.0.1", LAN_HOST), []
    desk = new_window(url=url).open("/signup")
    desk.sign_up("Ms Reed")
    expect(desk.heading).to_have_text("Hello, Ms Reed!")
    teacher = Client(local, desk.logged_in().token)

    desk.open("/clubs").press(desk.link("New class"))
    desk.submit("Make the class", {"The class's name": "Otters"})
    desk.submit("Check the list", {"Their names": PASTED})
    expect(desk.page.locator(".proposed li")).to_have_count(25)
    found += faults(desk)
    desk.press(desk.button("Make 25 pupils"))
    cards = cards_on(desk)
    assert [card["username"] for card in cards] == [NAMES[0], "Anna Lind 2", *NAMES[2:]]
    expect(desk.page.locator(".login-cards li").first).to_contain_text(f"{url[7:]}/code")
    found += faults(desk)
    desk.press(desk.button("I have the cards"))

    # The first child loses her card.
    desk.press(desk.button("New card").first)
    desk.confirm("New card")
    lost, [cards[0]] = cards[0], cards_on(desk)
    desk.press(desk.button("I have the cards"))
    class_page = desk.page.url.removeprefix(url)
    typing = new_window(url=url, **PHONE).open("/code")
    typing.requests_may_fail = True
    typing.submit("Log in", {"The code on your card": lost["code"]})
    expect(typing.text("That code is wrong")).to_be_visible()
    found += faults(typing)
    enter(typing, cards[0], local, typed=cards[0]["code"].lower().replace("-", " "))
    phones = {cards[0]["username"]: typing}
    phones[cards[1]["username"]] = enter(new_window(url=url, **PHONE), cards[1], local)
    with ThreadPoolExecutor(23) as threads:
        others = list(threads.map(lambda card: by_card(card, Client(local)), cards[2:]))

    desk.press(desk.link("New tournament"))
    desk.submit("Open the tournament", {"Name": "Otter cup", "Rounds": "1"})
    expect(desk.heading).to_have_text("Otter cup")
    path = desk.page.url.removeprefix(url)
    for pupil in others:
        ok(pupil.post(f"{path}/join"))
    for phone in phones.values():
        expect(phone.link("Otter cup")).to_be_visible()
        found += faults(phone)
        phone.press(phone.link("Otter cup"))
        phone.press(phone.page.locator(".own-part button"))
        expect(phone.text("You are in!")).to_be_visible()
    desk.press(desk.button("Start the tournament"))
    desk.open(class_page)
    expect(desk.text("Have been here: 25 of 25")).to_be_visible()
    expect(desk.text("To move in 1 game").first).to_be_visible()
    found += faults(desk)

    pupils = {each.name: each for each in others} | {n: p.player for n, p in phones.items()}
    said_at = ok(others[0].get(path))["you"]["game"]
    ok(others[0].act(said_at, "messages", phrase="good_luck"))

    def play_on():
        tournament = ok(teacher.get(path))
        for turn in filter(lambda each: each["player"], tournament["waiting_for"]):
            view = pupils[turn["player"]].view(turn["game"])
            if turn["player"] in phones:
                play_by_phone(phones[turn["player"]], view)
            else:
                move = {"turn": view["turn"], **hastiest_move(view)}
                ok(pupils[turn["player"]].act(view["id"], "moves", **move))
        return tournament["ended_at"]

    wait_for(play_on, "the tournament to end", 600)
    found += faults(typing)
    desk.open("/clubs").open(class_page).press(desk.link("Read"))
    expect(desk.page.locator(".said")).to_contain_text("Good luck")
    found += faults(desk)

    site.run("createsuperuser", "--no-input", "--username=root", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    desk.page.goto(f"{url}/admin/")
    desk.submit("Log in", {"Username:": "root", "Password:": PASSWORD})
    expect(desk.page.locator("#usage")).to_be_visible()

    def is_counted():
        desk.page.reload()
        return "Games finished 7 today" in desk.page.locator("#usage").inner_text()

    wait_for(is_counted, "the charts")
    expect(desk.page.locator("#usage")).to_contain_text("Players seen 26 today")
    expect(desk.page.locator("#setup")).to_contain_text("travel unencrypted")
    found += faults(desk)
    assert found == []
    assert "Traceback" not in site.output()


def test_changing_child_takes_one_tap_and_leaves_nothing(web, new_player, new_window):
    teacher = new_player("Teacher")
    club = make_club(teacher)
    first, second = ok(teacher.post(f"/clubs/{club}/pupils", {"names": ["Xenia", "Yasha"]}))[
        "results"
    ]
    tablet = enter(new_window(**PHONE), first, web.url)
    last, tablet.requests_may_fail = tablet.player, True
    tablet.open("/lobby")
    expect(tablet.heading).to_have_text("Class 3B")
    found = faults(tablet)
    for path in "/settings", "/settings/privacy", "/start", "/new", "/privacy":
        found += faults(tablet.open(path))
    tablet.open(f"/games/{last.create()}").press(tablet.button("Yasha"))
    expect(tablet.page.locator(".seat", has_text="Yasha")).to_be_visible()
    game = last.create(bots=["easy"])
    tablet.open(f"/games/{game}").catch_up(last.wait_for_turn(game))

    tablet.press(tablet.page.get_by_role("button", name="Change player"))

    expect(tablet.heading).to_have_text("Who is playing?")
    wait_for(lambda: last.get("/me").status_code == 401, "the token to end")
    tablet.page.wait_for_load_state()
    assert tablet.page.evaluate("Object.keys(localStorage)") == ["language"]
    expect(tablet.page.get_by_label("The code on your card")).to_be_empty()
    enter(tablet, second, web.url, typed=second["code"])
    yasha = tablet.player
    enter(tablet, first, web.url)  # the next card is scanned with no logging out
    wait_for(lambda: yasha.get("/me").status_code == 401, "the token to end")
    assert found == []


@pytest.mark.parametrize("way", ["guest", "account"])
def test_a_site_by_invitation_shows_nothing_until_one_has_joined(site, new_window, way):
    open_site = site.web()
    teacher = Client(open_site.url).sign_up("Teacher")
    club = make_club(teacher)
    link = f"/clubs/{club}?invite={invite_of(club, teacher)}"
    open_site.kill()
    site.environment["TURTLERACE_REGISTRATION"] = "invite"
    web = site.web()
    window = new_window(url=web.url)

    expect(window.open("/players/Teacher").heading).to_have_text("Welcome back")
    expect(window.open("/signup").text("This site is by invitation")).to_be_visible()
    expect(window.open(link).heading).to_have_text("You are invited to a club")
    assert faults(window) == []
    if way == "guest":
        window.submit("Join", {"Your name": "Grandma"})
    else:
        window.press(window.page.locator("main a[href^='/signup']"))
        window.sign_up("Grandma")

    expect(window.heading).to_have_text("Class 3B")
    expect(window.link("Grandma")).to_be_visible()
    assert "by invitation" in web.output()
