"""A small scenario and simple players, so that tests of studies do not depend on how well bundled policies play."""

from pathlib import Path

HOME = Path(__file__).parent
DUEL = str(HOME / "duel.toml")
BRAWLER = str(HOME / "players" / "brawler.py")
WAYWARD = str(HOME / "players" / "wayward.py")

BRAWL = {"heroes": BRAWLER, "overlord": BRAWLER, "seed": 1}
AT_RANDOM = {"heroes": "random", "overlord": "random", "seed": 1}

# Each makes the wayward policy misbehave in one way.
ILLEGAL, RAISES, SLOW, STALLS, LOOPS = (f"overlord.recovery={number}" for number in range(11, 16))


def flags(options):
    return [word for name, value in options.items() for word in (f"--{name}", str(value))]


def figures(result):
    """All that must be the same between two runs with one seed."""
    return {key: value for key, value in result.to_dict().items() if key != "timing"}
