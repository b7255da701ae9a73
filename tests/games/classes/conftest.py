import pytest

from tests.support.classes import pupils_of
from tests.support.clubs import make_club


@pytest.fixture
def club(anna, boris):
    """Anna teaches it, and Boris is a parent. Vera is the outsider."""
    return make_club(anna, boris)


@pytest.fixture
def masha(club, anna):
    return pupils_of(club, anna, "Masha")[0]


@pytest.fixture
def petya(club, anna):
    return pupils_of(club, anna, "Petya")[0]
