import pytest

from benchmarks.support import release
from tests.e2e.faults import harness


@pytest.mark.skipif(not release.is_in_history(), reason="this clone lacks the commit of 1.0.0")
@pytest.mark.parametrize("version", release.COMMITS)
def test_every_promise_is_kept_through_an_upgrade_in_mid_play(tmp_path, version):
    outcome = harness.run(tmp_path, faults=1, games=1, parties=8, seed=1, from_release=version)

    assert outcome.breaches == []
    assert outcome.tally["games in play at the upgrade"]
    assert outcome.tally["tasks queued at the upgrade"]
    assert outcome.tally["inbox entries"]
