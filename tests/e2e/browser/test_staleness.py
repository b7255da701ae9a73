"""An open page becomes what a reload would show."""

from contextlib import suppress

import pytest

from tests.e2e.browser.changes import POLLED, STREAMED, WHAT_IS_SHOWN
from tests.support.programs import wait_for


def expect_same_as_a_new_tab(window, path, before, meanwhile=lambda: None):
    fresh = window.new_tab().open(path)

    def is_current():
        meanwhile()
        return before != window.page.evaluate(WHAT_IS_SHOWN) == fresh.page.evaluate(WHAT_IS_SHOWN)

    # Sooner than most polls, so that one cannot hide a message that was missed.
    with suppress(AssertionError):
        return wait_for(is_current, "the open page to show what the new one does", 20)
    shown = window.page.evaluate(WHAT_IS_SHOWN)
    pytest.fail(f"Before: {before}\n\nNow: {shown}\n\nNew: {fresh.page.evaluate(WHAT_IS_SHOWN)}")


@pytest.mark.parametrize("scene", STREAMED)
def test_by_the_stream(new_window, new_player, scene):
    window = new_window(me := new_player())
    window.open("/rules").wait_until_idle()
    steps = scene(me, new_player("Boris"), new_player)
    window.open(path := next(steps)).page.wait_for_timeout(300)
    before = window.page.evaluate(WHAT_IS_SHOWN)

    next(steps, None)

    expect_same_as_a_new_tab(window, path, before)


@pytest.mark.parametrize("scene", POLLED)
def test_by_polling(new_window, new_player, scene):
    window, steps = new_window(), scene(new_player(), new_player("Boris"), new_player)
    window.page.clock.install()
    before = window.open(path := next(steps)).page.evaluate(WHAT_IS_SHOWN)

    next(steps, None)

    expect_same_as_a_new_tab(window, path, before, lambda: window.page.clock.run_for(5000))
