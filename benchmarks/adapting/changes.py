"""Changes whose direction is known beforehand: those that plainly help one side, and those that change nothing."""

from itertools import cycle, islice

from sim.engine.state.codes import Side
from sim.scenario.load import load_scenario
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.spelling import slug

EACH = 4  # one-sided changes to a scenario


def one_sided(name: str, turn: int) -> dict[str, int]:
    """1 for a setting that helps the heroes, and -1 for the Overlord. `turn` varies the kinds between scenarios."""
    scenario = load_scenario(name)
    model = scenario.model
    heroes = list(map(slug, model.heroes))
    toughest = slug(max(model.units, key=lambda unit: model.units[unit].life))
    commonest = slug(max(model.units, key=lambda unit: len(model.units[unit].areas)))
    kinds = {
        f"heroes.{heroes[0]}.gems+=3": 1,
        "overlord.recovery+=2": -1,
        f"units.{toughest}.life+=3": -1,
        f"heroes.{heroes[-1]}.recovery+=1": 1,
        f"units.{commonest}.armor+=1": -1,
        "overlord.reserve+=4": -1,
    }
    if model.rounds and scenario.record.time_out != Side.NEITHER:
        kinds["rounds+=1"] = -1 if scenario.record.time_out == Side.HEROES else 1
    in_turn = islice(cycle(kinds), EACH * turn, EACH * turn + len(kinds))
    return {setting: kinds[setting] for setting in islice(filter(lambda each: _is_legal(name, each), in_turn), EACH)}


def _is_legal(name: str, setting: str) -> bool:
    try:
        load_scenario(name, settings=[setting])
    except ScenarioError:
        return False
    return True


def idle(count: int) -> list[str]:
    """A counter that is rolled for each round, and that no rule reads. The players see it, so that their training takes
    another course."""
    steps = "[{{roll={dice}R, as=rolled}}, {{set=weather, to=rolled}}]"
    return [
        f"counters={{weather=0}}; special.weather={{when=start_of_round, do={steps.format(dice=dice)}}}"
        for dice in range(1, count + 1)
    ]
