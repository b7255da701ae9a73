import pytest

from tests.e2e.faults import audit, harness, inboxes, network, tournaments
from tests.e2e.faults.players import Plan, Record


def test_every_promise_is_kept_through_each_kind_of_fault(tmp_path):
    outcome = harness.run(tmp_path, faults=10, games=12, parties=12, seed=2)

    assert outcome.breaches == []
    assert len(outcome.faults) == (10 if network.is_allowed() else 7)
    assert outcome.tally["games"] >= 12
    assert outcome.tally["tournament rounds"] >= 2
    assert outcome.tally["games of pupils"]
    assert outcome.tally["skipped events"]
    assert outcome.tally["changes of rating"]
    assert outcome.tally["plans made"] > outcome.tally["plans withdrawn"] > 0
    assert outcome.tally["inbox entries"]
    assert outcome.tally["requests retried"]


def at(second):
    return f"2027-01-01T00:00:{second:02}Z"


STARTED = {"type": "started", "at": at(0)}
MOVE = {"turn": 1, "seat": 0, "card": "red+1", "turtle": "red"}
MOVED = {"type": "moved", "at": at(1), "stand_in": False, **MOVE}
SKIPPED = {"type": "skipped", "at": at(7), "turn": 2, "deadline": at(7)}
FINISHED = {"type": "finished", "at": at(9)}


@pytest.mark.parametrize(
    ("log", "breach"),
    [
        ([STARTED, MOVED, SKIPPED, FINISHED], None),
        ([STARTED, SKIPPED, FINISHED], "is lost"),
        ([STARTED, MOVED, MOVED, FINISHED], "more often"),
        ([STARTED, MOVED, MOVED | {"turn": 3}, FINISHED], "more often"),
        ([STARTED, MOVED, SKIPPED], "not ended"),
        ([STARTED, MOVED, SKIPPED | {"deadline": at(8)}, FINISHED], "before its deadline"),
        ([STARTED, MOVED, SKIPPED | {"at": at(6), "deadline": at(6)}, FINISHED], "before its"),
        ([STARTED, MOVED | {"at": at(3)}, SKIPPED, FINISHED], "before its deadline"),
    ],
)
def test_the_audit_finds_a_broken_promise(log, breach):
    record = Record("g", people=2, acknowledged=[tuple(MOVE.values())], deadlines={2: at(7)})

    found = audit.breaches(record, [event | {"seq": seq} for seq, event in enumerate(log, 1)])

    assert [breach in sentence for sentence in found] == ([True] if breach else [])


PLANNED = MOVED | {"turn": 2, "seat": 1}


@pytest.mark.parametrize(
    ("after", "withdrawn_by", "breach"),
    [
        ([PLANNED], None, None),
        ([PLANNED], 2, None),
        ([SKIPPED | {"seat": 1}], 1, None),
        ([SKIPPED | {"seat": 1}], None, "was not played"),
        ([PLANNED], 1, "after it was withdrawn"),
        ([PLANNED | {"at": at(2)}], None, "played late"),
        ([PLANNED, PLANNED | {"turn": 4}], None, "more often"),
    ],
)
def test_the_audit_finds_a_mishandled_plan(after, withdrawn_by, breach):
    plan = Plan(1, {"card": "red+1", "turtle": "red"}, made_at=1, withdrawn_by=withdrawn_by)
    record = Record("g", people=2, acknowledged=[tuple(MOVE.values())], plans=[plan])
    log = [STARTED, MOVED, *after, FINISHED]

    found = audit.breaches(record, [event | {"seq": seq} for seq, event in enumerate(log, 1)])

    assert [breach in sentence for sentence in found] == ([True] if breach else [])


@pytest.mark.parametrize(
    ("status", "rounds", "leaves", "breach"),
    [
        ("finished", [["g"]], 3, None),
        ("active", [["g"]], 3, "has not finished"),
        ("finished", [["g"]], 2, "do not follow"),
        ("finished", [["g", "g"]], 6, "one game each"),
        ("finished", [["g"], []], 3, "one game each"),
    ],
)
def test_the_audit_finds_a_broken_tournament(status, rounds, leaves, breach):
    game = {"seats": [{"player": "anna"}], "result": {"places": [{"seat": 0, "leaves": 3}]}}
    view = {
        "status": status,
        "rounds": [{"games": games} for games in rounds],
        "standings": [{"player": "anna", "leaves": leaves, "withdrawn": False}],
    }

    found = tournaments.breaches(view, {"g": game})

    assert [breach in sentence for sentence in found] == ([True] if breach else [])


OVER = (1, "game_over", "g", None)


@pytest.mark.parametrize(
    ("stored", "breach"),
    [
        ([OVER], None),
        ([], "is missing"),
        ([OVER, OVER], "more often"),
        ([OVER, (2, "game_over", "g", None)], "more often"),
    ],
)
def test_the_audit_finds_an_entry_too_few_or_too_many(stored, breach):
    found = inboxes.breaches(stored, owed=[OVER])

    assert [breach in sentence for sentence in found] == ([True] if breach else [])


@pytest.mark.parametrize(
    ("numbers", "is_sound"),
    [([2, 1, 3], True), ([1, 3], False), ([1, 2, 2, 3], False), ([1, 2], False), ([], False)],
)
def test_the_audit_finds_a_misnumbered_inbox(numbers, is_sound):
    found = list(inboxes.misnumbered([(1, number) for number in numbers], last_numbers={1: 3}))

    assert len(found) == (0 if is_sound else 1)
