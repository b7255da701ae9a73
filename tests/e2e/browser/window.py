"""One person's browser, on the web client."""

import copy
import json
from itertools import takewhile

from playwright.sync_api import expect

from games.rules.cards import Card
from tests.support.clients import PASSWORD, Client
from tests.support.programs import wait_for

TIMEOUT_MS = 60_000  # only ends a test that would otherwise hang
LAN_HOST = "turtles.test"  # loopback, by a name that Chromium does not treat as a secure context
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
FOLLOW_LINK = """(path) => {
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


class Window:
    """It notes what must never happen on any page, and `faults` gives that.

    Set a page's first route before opening it: Playwright may never apply one that is set while
    the service worker takes control.
    """

    def __init__(self, browser, url, player, **options):
        options = {"reduced_motion": "reduce", "locale": "en-US", **DESKTOP, **options}
        self.url, self.player, self.touch = url, player, options.get("has_touch")
        self.context = new_context(browser, storage_state=_logged_in(url, player), **options)
        self.page = self.context.new_page()
        self.requests, self.errors = [], []
        self.requests_may_fail = False
        self.unfinished = set()
        self.context.on("request", lambda request: self.requests.append(request))
        self.context.on("request", lambda request: self.unfinished.add(request))
        self.context.on("requestfinished", lambda request: self.unfinished.discard(request))
        self.context.on("requestfailed", lambda request: self.unfinished.discard(request))
        self.context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        self.context.on("console", self._note_console_error)

    def new_tab(self):
        """Another tab of this browser. It shares the lists of requests and errors."""
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        return tab

    def open_streams(self):
        self.page.evaluate("0")  # Playwright delivers events only during a call
        streams = [request for request in self.unfinished if is_stream(request)]
        return [request for request in streams if not request.frame.page.is_closed()]

    def wait_for_one_stream(self):
        """The request of the browser's only stream, once the server has answered it."""

        def only_stream():
            streams = self.open_streams()  # read once: during an election, two tabs may lead
            return len(streams) == 1 and streams[0].response() and streams[0]

        return wait_for(only_stream, "exactly one stream")

    def wait_until_idle(self):
        """Until one stream is open, and no other request is running or has just started."""
        self.wait_for_one_stream()

        def is_idle():
            count = len(self.requests)
            self.page.wait_for_timeout(200)
            is_quiet = len(self.requests) == count and all(map(is_stream, self.unfinished))
            return is_quiet and self._is_subscribed()

        wait_for(is_idle, "the requests to end")

    def _is_subscribed(self):
        """A busy server subscribes well after its answer. The client then counts the unread."""
        urls = [request.url for request in self.requests if "/me/inbox" in request.url]
        since_stream = takewhile(lambda url: "/stream" not in url, reversed(urls))
        return not self.player or any(url.endswith("?limit=1") for url in since_stream)

    def _note_console_error(self, message):
        """Chromium reports breaches of the content security policy here too."""
        excused = self.requests_may_fail and message.text.startswith("Failed to load resource")
        if message.type == "error" and not excused:
            self.errors.append(f"{message.text} {message.location['url']}")

    def faults(self):
        token = self.player.token if self.player else None
        urls = [request.url.removeprefix("blob:") for request in self.requests]
        foreign = [url for url in urls if not url.startswith(self.url)]
        return [*self.errors, *foreign, *(url for url in urls if token and token in url)]

    def open(self, path):
        """It returns once the page that was there has made way for the new one."""
        self.page.evaluate("document.querySelector('main > *')?.setAttribute('data-old', '')")
        address = self.url + path
        if self.page.url != address and self.page.locator("#page h1").count():
            self.page.evaluate(FOLLOW_LINK, path)  # quicker than loading the client again
        else:
            self.page.goto(address)
        expect(self.page.locator("main > :not([data-old]) h1")).to_be_visible()
        return self

    def close_client(self):
        """It stays on the site, at a page that the server renders and that never reloads itself."""
        self.page.goto(f"{self.url}/oauth/login")

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def bell(self):
        return self.page.get_by_role("banner").locator(".bell")

    @property
    def game(self):
        """The id of the game whose page this is."""
        return self.page.url.partition("/games/")[2].partition("?")[0]

    def text(self, text):
        return self.page.get_by_role("main").get_by_text(text)

    def button(self, name):
        return self.page.get_by_role("main").get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("main").get_by_role("link", name=name, exact=True)

    def press(self, locator):
        locator.tap() if self.touch else locator.click()

    def unfold(self, panel):
        """Open one of the table's panels on a phone."""
        self.press(self.page.locator(".fold > summary", has_text=panel))

    def submit(self, button, fields):
        form = self.page.locator("form", has=self.page.get_by_role("button", name=button))
        for label, value in fields.items():
            form.get_by_label(label, exact=True).fill(value)
        self.press(form.get_by_role("button", name=button))

    def confirm(self, button):
        self.press(self.page.get_by_role("dialog").get_by_role("button", name=button))

    def sign_up(self, name, more=None):
        self.submit("Create my account", {"Name": name, "Password": PASSWORD, **(more or {})})

    def logged_in(self):
        """A client with this browser's login."""
        session = json.loads(self.page.evaluate("localStorage.session"))
        player = Client(self.url, session["token"])
        player.name = session["username"]
        return player

    def catch_up(self, view):
        """Wait until the table shows the turn of this view, which is this player's."""
        expect(self.page.locator(".log .entry")).to_have_count(view["last_event"])
        expect(self.page.locator(".status.my-turn")).to_be_visible()

    def play(self, view):
        self.catch_up(view)
        self.press(self.page.locator(".card").nth(fastest_card(view)))
        self.press(self.button("Play this card"))

    def choose_move(self, hand, move):
        self.press(self.page.locator("button.card").nth(hand.index(move["card"])))
        if (turtles := self.page.locator(".choice label")).count():
            self.press(turtles.filter(has_text=move["turtle"]))
        self.press(self.button("Play this card"))


def new_context(browser, **options):
    context = browser.new_context(**options)
    context.set_default_timeout(TIMEOUT_MS)
    return context


def is_stream(request):
    return "/stream" in request.url


def boxes_of(locator):
    """It measures again if the page was redrawn meanwhile, which leaves an element no size."""

    def measure():
        boxes = locator.evaluate_all("all => all.map((e) => e.getBoundingClientRect().toJSON())")
        return all(box["width"] for box in boxes) and boxes

    return wait_for(measure, "the elements to be laid out")


def fastest_card(view):
    """Its place in the hand. Playing it keeps a test's game short."""
    cards = [move["card"] for move in view["you"]["legal_moves"]]
    return view["you"]["hand"].index(max(cards, key=lambda card: Card(card).steps))


def _logged_in(url, player):
    if player is None:
        return None
    session = {"token": player.token, "tokenId": player.token_id, "username": player.name}
    stored = [{"name": "session", "value": json.dumps(session)}]
    return {"cookies": [], "origins": [{"origin": url, "localStorage": stored}]}
