import pytest

from sim.training import cache, courses
from sim.training.trainer import Trainer


@pytest.fixture(autouse=True)
def players_cache(tmp_path, monkeypatch):
    """Each test starts with no players, and keeps the compiled code."""
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def begun(monkeypatch):
    """The courses that were not found in the cache."""
    found = []
    monkeypatch.setattr(courses, "Trainer", lambda course, parallel: found.append(course) or Trainer(course, parallel))
    return found


@pytest.fixture
def hasty(monkeypatch):
    """For tests of many tiny trainings, most of whose time would go to learning curves and searches for a win."""
    monkeypatch.setattr(courses, "_POINTS", 1)
    monkeypatch.setattr(courses, "_BRIEF_POINTS", 1)
    monkeypatch.setattr("sim.training.planning._BUDGET", 2_000)
    monkeypatch.setattr("sim.study.blind_spots._GAMES", 20)
    monkeypatch.setattr("sim.study.blind_spots.SHORTFALL", 1)  # whether tiny trainings outdo each other is luck
