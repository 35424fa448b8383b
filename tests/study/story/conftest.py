import pytest

from sim.study.core import Study
from tests.support.duel import DUEL


@pytest.fixture(scope="session")
def learned():
    """The duel, between players who have had a short training."""
    return Study(DUEL, heroes="trained:games=1500", overlord="trained:games=1500", jobs=1).match()
