"""The named weights of the bundled heuristics. Worth is counted in gems."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, get_args, get_type_hints

from sim.jit.records import Record


class Weight(NamedTuple):
    default: float
    least: float
    most: float
    side: str  # that reads it: heroes, overlord or both
    meaning: str


def _heroes(default: float, most: float, meaning: str) -> Weight:
    return Weight(default, 0, most, "heroes", meaning)


def _overlord(default: float, most: float, meaning: str) -> Weight:
    return Weight(default, 0, most, "overlord", meaning)


class Weights(Record):
    pace: Annotated[float, _heroes(0.68, 6, "a movement point toward a goal")]
    urgency: Annotated[float, _heroes(1.5, 10, "how much the pace rises as time runs short")]
    errand: Annotated[float, _heroes(3.8, 30, "a step of a goal done: a hut searched, a key taken")]
    assault: Annotated[float, _heroes(4, 12, "a wound on a model that must die, against what it costs to deal one")]
    drain: Annotated[float, _heroes(3.5, 8, "a gem that the Overlord must spend on Guard")]
    hunting: Annotated[float, _heroes(4.6, 12, "how much killing that model comes before other goals")]
    teamwork: Annotated[float, _heroes(0.53, 2, "how readily a second hero joins the hunt")]
    fighting: Annotated[float, _heroes(0.87, 6, "killing other enemies, for each wound that they deal in a turn")]
    caution: Annotated[float, _heroes(0.17, 3, "how much the Overlord's next turn is feared")]
    wound: Annotated[float, _heroes(1.8, 6, "a wound on a healthy hero")]
    frailty: Annotated[float, _heroes(0.41, 6, "how much more a wound costs near death")]
    rest: Annotated[float, _heroes(0.67, 6, "a gem recovered by being Cautious")]
    muster: Annotated[float, _heroes(6.8, 20, "resting before an assault that the hero cannot yet pay for")]
    saving: Annotated[float, _heroes(0.077, 3, "how much dearer gems are on the way to an assault")]
    scarcity: Annotated[float, _heroes(0.64, 3, "how much dearer the last gems of a Reserve are")]
    loot: Annotated[float, _heroes(0.29, 15, "an unopened chest")]
    gear: Annotated[float, _heroes(1.3, 10, "one more success on a hero's usual roll, from an item")]

    harm: Annotated[float, _overlord(0.59, 6, "a wound on a healthy hero")]
    focus: Annotated[float, _overlord(0.19, 6, "how much more a wound is worth near death")]
    priority: Annotated[float, _overlord(1, 6, "how much more on a hero who carries or threatens an objective")]
    blocking: Annotated[float, _overlord(1, 15, "holding a hero in place for a turn")]
    crowding: Annotated[float, _overlord(0.24, 4, "one more model to hinder a hero")]
    advance: Annotated[float, _overlord(0.34, 2, "closing in, as a share of the attack to come")]
    ward: Annotated[float, _overlord(2.5, 12, "a wound on a model that must not die")]
    hoarding: Annotated[float, _overlord(0.74, 6, "how much dearer the gems are that such a model's Guard will need")]
    evasion: Annotated[float, _overlord(0.5, 4, "how much such a model fears the heroes' next turn")]
    minion: Annotated[float, _overlord(0.6, 6, "keeping a minion, for each wound that it deals in a turn")]
    recruit: Annotated[float, _overlord(0.4, 6, "a reinforcement point")]
    cycling: Annotated[float, _overlord(13, 40, "making the tiles behind this one cheaper")]
    dredging: Annotated[float, _overlord(2.1, 4, "how readily a dead tile is removed")]

    playouts: Annotated[float, Weight(200, 1, 100_000, "both", "games that `expert` plays out to plan a turn")]


WEIGHTS: dict[str, Weight] = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Weights, include_extras=True).items()
}


def fill(weights: Weights, chosen: Mapping[str, float]) -> None:
    for name, weight in WEIGHTS.items():
        setattr(weights, name, chosen.get(name, weight.default))
