import json
import re

import pytest

from games.core.services.pruning import KEEP_IDEMPOTENCY_KEYS
from games.web.bundle import HERE
from players.limits import CLASS_AT_ADDRESS
from players.notifications.inbox import KEEP_ENTRIES
from players.notifications.outbox import KEEP_DELIVERIES
from players.services.guests import KEEP_UNSEEN
from players.services.reports import KEEP_CLOSED_REPORTS

PERIODS = {
    "account": [KEEP_UNSEEN],
    "notices": [KEEP_ENTRIES, KEEP_DELIVERIES, KEEP_IDEMPOTENCY_KEYS],
    "reports": [KEEP_CLOSED_REPORTS],
    "addresses": [CLASS_AT_ADDRESS.period],
}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_privacy_page_gives_the_periods_that_the_server_keeps_to(language):
    texts = json.loads((HERE / f"src/locales/{language}/privacy.json").read_bytes())

    stated = {key: list(map(int, re.findall(r"\d+", text))) for key, text in texts.items()}

    assert {key: days for key, days in stated.items() if days} == {
        f"kept.about.{kind}": [each.days for each in periods] for kind, periods in PERIODS.items()
    }
