"""The numbers that `balance` may change, and how far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from sim.engine.state.codes import Side
from sim.errors import InputError
from sim.messages import Message
from sim.scenario.boxes import models_needed, spare_models
from sim.scenario.load import LoadedScenario
from sim.scenario.names import named
from sim.scenario.settings import parse_key, parse_setting, written
from sim.scenario.shifts import placed
from sim.scenario.text.document import folded
from sim.scenario.text.mistakes import ScenarioError
from sim.scenario.text.spelling import fold, slug, suggest
from sim.study.core import Study
from sim.study.sweep import whole_range
from sim.study.variants import check_count

_REACH = 3  # either way, for a key that is not one of the usual knobs


@dataclass(frozen=True)
class Knob:
    key: str
    kind: str  # recovery, reserve, fatigue, rounds, life, models, reinforcement or other
    subject: str  # the hero, unit or event
    value: int
    low: int
    high: int
    areas: list[str] = field(default_factory=list)  # for models: where they start
    model: str | None = None  # the model that it adds more of, where the boxes limit it and the author has not

    def setting(self, value: int) -> str:
        if self.kind != "models":
            return written(self.key, value)
        return written(f"{self.key.rpartition('.')[0]}.areas", self.placed(value))

    def placed(self, models: int) -> list[str]:
        return placed(self.areas, models)

    def favours(self, scenario: LoadedScenario) -> int:
        """1 if more of it should help the heroes, else -1. For a knob that is not a usual one, a guess."""
        table = fold(self.key.partition(".")[0])
        if table == "rounds":
            return -1 if scenario.record.time_out == Side.HEROES else 1
        return 1 if table in ("heroes", "allies", "items", "sheets") and not self.key.endswith("fatigue") else -1


def choose_knobs(
    study: Study, listed: Sequence[str], bounds: Sequence[str], locked: Sequence[str], others: Sequence[str] = ()
) -> list[Knob]:
    """Those listed, or else the usual ones. Both ends of every knob are legal.

    `others` are keys that may be listed or locked too, and are not numbers.
    """
    usual = {_folded(knob.key): knob for knob in _usual(study.scenario)}
    knobs = {} if listed else dict(usual)
    stated = set()
    for text in [*(each for each in listed if not any(is_allowed(key, [each], ()) for key in others)), *bounds]:
        key, has_bounds, span = (part.strip() for part in text.partition("="))
        if parse_key(key)[1] != 0:
            raise InputError(
                Message("{text}: write the bounds as KEY=LOW..HIGH, as in overlord.recovery=3..7", text=text)
            )
        knob = knobs.get(_folded(key)) or usual.get(_folded(key)) or _other(study, key, list(usual.values()))
        if has_bounds or text in bounds:
            knob = _bounded(knob, text, whole_range(span))
            stated.add(knob.key)
        knobs[_folded(key)] = knob
    for key in locked:
        prefix = _folded(key)
        if not any(each[: len(prefix)] == prefix for each in [*usual, *knobs, *map(_folded, others)]):
            raise InputError(
                Message(
                    "there is no knob {key} to lock. {hint}",
                    key=key,
                    hint=suggest(key, (k.key for k in usual.values())),
                )
            )
        knobs = {each: knob for each, knob in knobs.items() if each[: len(prefix)] != prefix}
    boxed = [knob if knob.key in stated else _within_boxes(study.scenario, knob) for knob in knobs.values()]
    legal = [_legal(study, knob, knob.key in stated) for knob in boxed]
    free = [knob for knob in legal if knob.low < knob.high]
    if not free and not any(is_allowed(key, listed, locked) for key in others):
        raise InputError(Message("no knob is left to turn"))
    return free


def is_allowed(key: str, listed: Sequence[str], locked: Sequence[str]) -> bool:
    path = _folded(key)
    is_locked = any(path[: len(prefix)] == prefix for prefix in map(_folded, locked))
    return not is_locked and (not listed or path in (_folded(each) for each in listed if "=" not in each))


def _within_boxes(scenario: LoadedScenario, knob: Knob) -> Knob:
    *unit, last = _folded(knob.key)
    for model, users in models_needed(scenario.model).items() if last in ("models", "stock") else ():
        if tuple(unit) in map(folded, users):
            spare = max(0, spare_models(scenario.model)[model])
            return replace(knob, high=min(knob.high, knob.value + spare), model=model)
    return knob


def fits_the_boxes(scenario: LoadedScenario, knobs: Sequence[Knob], steps: Sequence[int]) -> bool:
    """Whether there are models enough for these steps together: several units may draw on one kind."""
    added = Counter[str]()
    for knob, step in zip(knobs, steps, strict=True):
        if knob.model:
            added[knob.model] += step
    return all(count <= max(0, spare_models(scenario.model)[model]) for model, count in added.items())


def _folded(key: str) -> tuple[str, ...]:
    return tuple(map(fold, ("overlord.river" if fold(key) == "river" else key).split(".")))


def _usual(scenario: LoadedScenario) -> Iterator[Knob]:
    model = scenario.model

    def knob(key: str, kind: str, subject: str, value: int, reach: int, least: int) -> Knob:
        return Knob(key, kind, subject, value, min(value, max(least, value - reach)), value + reach)

    yield knob("overlord.recovery", "recovery", "", model.overlord.recovery, 4, 1)
    yield knob("overlord.reserve", "reserve", "", model.overlord.reserve, 6, 0)
    if model.rounds:
        yield knob("rounds", "rounds", "", model.rounds, 3, 1)
    for stated, hero in model.heroes.items():
        yield knob(f"heroes.{slug(stated)}.fatigue", "fatigue", named((), stated, hero.name).name, hero.fatigue, 5, 0)
    for stated, unit in model.units.items():
        key, name = f"units.{slug(stated)}", named((), stated, unit.name).name
        if unit.life > 1:
            yield knob(f"{key}.life", "life", name, unit.life, max(3, unit.life // 2), 1)
        if len(unit.areas) > 1:
            yield _models(f"{key}.models", name, unit.areas)
    events = {"event": model.event} | {f"events.{slug(name)}": event for name, event in model.events.items()}
    for key, event in events.items():
        if event and event.reinforce:
            name = named((), key.rpartition(".")[2]).name
            yield knob(f"{key}.reinforce.points", "reinforcement", name, event.reinforce.points, 4, 1)


def _models(key: str, subject: str, areas: Sequence[str]) -> Knob:
    return Knob(key, "models", subject, len(areas), max(1, len(areas) - 2), len(areas) + 1, list(areas))


def _other(study: Study, key: str, usual: Sequence[Knob]) -> Knob:
    """Adding nothing to a key shows its value, so a knob is any key that a setting can add to."""
    try:
        present = parse_setting(study.changed([f"{key}+=0"]).settings[0])
    except ScenarioError:
        present = None
    if present and fold(key).endswith("models"):
        return _models(key, present.keys[1], present.value)
    if present is None or type(value := present.value) is not int:
        raise InputError(
            Message(
                "{key} is not a whole number in this scenario. {hint}",
                key=key,
                hint=suggest(key, (k.key for k in usual)),
            )
        )
    return Knob(key, "other", "", value, value - _REACH, value + _REACH)


def _bounded(knob: Knob, text: str, span: range | None) -> Knob:
    if not span or span.step != 1:
        raise InputError(Message("{text}: write the bounds as KEY=LOW..HIGH, as in overlord.recovery=3..7", text=text))
    if knob.value not in span:
        raise InputError(
            Message("{text}: the bounds must include the present value, {value}", text=text, value=knob.value)
        )
    if knob.kind == "models" and span[0] < 1:
        raise InputError(Message("{text}: a unit keeps at least one model", text=text))
    check_count(len(span), Message("values"))
    return replace(knob, low=span[0], high=span[-1])


def _legal(study: Study, knob: Knob, stated: bool) -> Knob:
    """Bounds of our own shrink to what the scenario allows. The author's are refused."""
    ends = []
    for end, inward in ((knob.low, 1), (knob.high, -1)):
        while end != knob.value:
            try:
                study.changed([knob.setting(end)])
                break
            except ScenarioError:
                if stated:
                    raise
                end += inward
        ends.append(end)
    return replace(knob, low=ends[0], high=ends[1])
