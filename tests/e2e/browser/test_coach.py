import re

from playwright.sync_api import expect

from tests.e2e.browser.accessibility import serious_violations
from tests.e2e.browser.window import DESKTOP, PHONE
from tests.support.clients import ok


def expect_in_both_languages(window, element, english):
    expect(element).to_have_text(english)
    window.page.get_by_role("button", name="Русский").click()
    expect(element).to_have_text(re.compile("^(Этот|Ваш) ход"))
    window.page.get_by_role("button", name="English").click()
    expect(element).to_have_text(english)


def test_a_hint_picks_the_card_and_the_review_explains_the_mistakes(new_player, new_window):
    player = new_player(birth_year=2015)
    game = player.create_and_lead(bots=["medium"])
    window = new_window(player).open(f"/games/{game}")

    window.press(window.button("Hint"))
    # The first hint compiles the bots. A second one that waited for it could be turned away.
    expect(window.button("Play this card")).to_be_visible()
    hint = ok(player.get(f"/games/{game}/hint"))
    expect_in_both_languages(window, window.page.locator(".advice"), hint["reason"])
    window.press(window.button("Play this card"))

    expect(window.text(f"{player.name} asked for a hint.")).to_be_visible()
    expect(window.page.locator(".log .card-picture").first).to_be_visible()
    moved = next(each for each in player.events(game) if each["type"] == "moved")
    assert {"card": moved["card"], "turtle": moved["turtle"]} == hint["move"]

    player.play_out(game)
    window.open(f"/games/{game}/replay")
    expect(window.page.locator("table.luck tbody tr")).to_have_count(2, timeout=120_000)
    turns = ok(player.get(f"/games/{game}/review"))["turns"]
    faulted = next(each for each in turns if each["hand"] and each["judgement"]["reason"])
    window.page.get_by_role("slider").fill(str(faulted["turn"]))
    expect(window.page.locator(".verdict")).to_contain_text(faulted["judgement"]["reason"])
    assert serious_violations(window.page) == []

    window.page.set_viewport_size(PHONE["viewport"])
    window.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    window.button("Try this turn again").dispatch_event("click")
    for shown in (".garden", ".cards"):
        expect(window.page.locator(shown)).to_be_in_viewport(ratio=1)
    expect(window.page.locator("button.card").first).to_be_focused()
    window.page.set_viewport_size(DESKTOP["viewport"])
    window.choose_move(faulted["hand"], faulted["suggested"])
    expect(window.page.locator(".retried")).to_have_text("The hard bot would have played the same.")
    window.choose_move(faulted["hand"], faulted["played"])
    reason = window.page.locator(".retried .verdict > p").nth(1)
    expect_in_both_languages(window, reason, faulted["judgement"]["reason"])
    assert serious_violations(window.page) == []
