import pytest

from sim.training import cache


@pytest.fixture(autouse=True)
def players_cache(tmp_path, monkeypatch):
    """Each test starts with no players, and keeps the compiled code."""
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"
