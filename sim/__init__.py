"""An unofficial balance simulator for the board game Conan. Each command of `conan-sim` is a function here."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.errors import InputError, Interrupted

if TYPE_CHECKING:
    from sim.api.assess import Assessment, assess
    from sim.api.authoring.check import Check, check
    from sim.api.authoring.list import Listing
    from sim.api.authoring.list import list as list
    from sim.api.authoring.new import new
    from sim.api.authoring.schema import schema
    from sim.api.authoring.show import Shown, show
    from sim.api.balance import Balance, balance
    from sim.api.compare import Comparison, compare
    from sim.api.ladder import Ladder, ladder
    from sim.api.odds.cards import AttackOdds, GuardOdds, LockOdds, TurnsOdds, attack_odds, guard_odds, lock_odds
    from sim.api.odds.pot import Odds, odds
    from sim.api.odds.tables import OddsGrid, OddsSideBySide, odds_grid, odds_sheet, odds_side_by_side
    from sim.api.play import Playtest, play
    from sim.api.replay import Replay, replay
    from sim.api.run import Run, run
    from sim.api.saved import load_result
    from sim.api.sweep import Sweep, sweep
    from sim.api.train import Training, train
    from sim.api.tune import Tuning, tune
    from sim.batches.plugins import bundled
    from sim.messages import set_language

# Public name -> its module. They load on first use, so that `import sim` costs nothing.
_HOMES: dict[str, str] = {
    "assess": "sim.api.assess",
    "Assessment": "sim.api.assess",
    "train": "sim.api.train",
    "Training": "sim.api.train",
    "compare": "sim.api.compare",
    "Comparison": "sim.api.compare",
    "sweep": "sim.api.sweep",
    "Sweep": "sim.api.sweep",
    "balance": "sim.api.balance",
    "Balance": "sim.api.balance",
    "tune": "sim.api.tune",
    "Tuning": "sim.api.tune",
    "ladder": "sim.api.ladder",
    "Ladder": "sim.api.ladder",
    "load_result": "sim.api.saved",
    "run": "sim.api.run",
    "Run": "sim.api.run",
    "replay": "sim.api.replay",
    "Replay": "sim.api.replay",
    "play": "sim.api.play",
    "Playtest": "sim.api.play",
    "new": "sim.api.authoring.new",
    "check": "sim.api.authoring.check",
    "Check": "sim.api.authoring.check",
    "list": "sim.api.authoring.list",  # not in __all__, where `from sim import *` would hide the built-in
    "Listing": "sim.api.authoring.list",
    "show": "sim.api.authoring.show",
    "Shown": "sim.api.authoring.show",
    "schema": "sim.api.authoring.schema",
    "set_language": "sim.messages",
    "bundled": "sim.batches.plugins",
    "odds": "sim.api.odds.pot",
    "Odds": "sim.api.odds.pot",
    "odds_grid": "sim.api.odds.tables",
    "odds_sheet": "sim.api.odds.tables",
    "odds_side_by_side": "sim.api.odds.tables",
    "OddsGrid": "sim.api.odds.tables",
    "OddsSideBySide": "sim.api.odds.tables",
    "attack_odds": "sim.api.odds.cards",
    "guard_odds": "sim.api.odds.cards",
    "lock_odds": "sim.api.odds.cards",
    "AttackOdds": "sim.api.odds.cards",
    "GuardOdds": "sim.api.odds.cards",
    "LockOdds": "sim.api.odds.cards",
    "TurnsOdds": "sim.api.odds.cards",
}

__all__ = [
    "Assessment",
    "AttackOdds",
    "Balance",
    "Check",
    "Comparison",
    "GuardOdds",
    "InputError",
    "Interrupted",
    "Ladder",
    "Listing",
    "LockOdds",
    "Odds",
    "OddsGrid",
    "OddsSideBySide",
    "Playtest",
    "Replay",
    "Run",
    "Shown",
    "Sweep",
    "Training",
    "Tuning",
    "TurnsOdds",
    "assess",
    "attack_odds",
    "balance",
    "bundled",
    "check",
    "compare",
    "guard_odds",
    "ladder",
    "load_result",
    "lock_odds",
    "new",
    "odds",
    "odds_grid",
    "odds_sheet",
    "odds_side_by_side",
    "play",
    "replay",
    "run",
    "schema",
    "set_language",
    "show",
    "sweep",
    "train",
    "tune",
]


@cache
def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    public = getattr(import_module(_HOMES[name]), name)
    if not isinstance(public, type):
        public = import_module("sim.api.door").guarded(public)
        public.__module__ = __name__  # where pickle finds it
    return public


def __dir__() -> Iterable[str]:
    return {*__all__, *_HOMES}
