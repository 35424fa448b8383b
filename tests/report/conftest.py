import pytest

import sim
from tests.support.hostile import PLAY, scenario_text


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    path = tmp_path_factory.mktemp("hostile") / "scenario.toml"
    path.write_text(scenario_text(), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def reported(hostile, tmp_path_factory):
    """A run with every section, and its folder. Drawing takes seconds, so tests share it."""
    folder = tmp_path_factory.mktemp("run")
    return sim.run(hostile, games=200, out=folder, **PLAY), folder
