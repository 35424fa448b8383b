import pytest

from sim.app.desk import Desk
from sim.folders import SCENARIOS
from tests.support.app import Tab


@pytest.fixture
def desk(tmp_path):
    """Its jobs wait for ever, so that nothing is played."""
    desk = Desk(tmp_path / "folder")
    desk.close()
    return desk


@pytest.fixture
def opened(desk):
    """Opens a tab on a file with this content; by default the tutorial."""

    def open_tab(content=None, name="mine", **view):
        content = (SCENARIOS / "tutorial.toml").read_bytes() if content is None else content
        (desk.folder.root / f"{name}.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return Tab(desk, scenario=f"mine/{name}", **view)

    return open_tab
