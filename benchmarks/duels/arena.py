"""Between the engine and the solver: a scenario as a duel, a game as a position, an action as a choice."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.duels.duel import HERO, PASS, Ask, Card, Choice, Die, Do, Duel, Position, State
from benchmarks.duels.rerolls import NO_ARROWS, roll_of
from benchmarks.duels.solver import Solution, solve
from sim.engine.queries.gems import life, reserve
from sim.engine.rules.river import slot_of
from sim.engine.state import actions
from sim.engine.state.actions import Act, action, amount_of, item_of, kind_of, target_of
from sim.engine.state.codes import Ban, Counter, Space
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Purpose, Reroll
from sim.engine.state.limits import FACES
from sim.engine.state.pots import COLOURS, unpack
from sim.engine.state.stack import top
from sim.errors import InputError
from sim.jit.bits import NONE
from sim.scenario.load import LoadedScenario, load_scenario
from sim.scenario.text.spelling import suggest

FOLDER = Path(__file__).with_name("scenarios")
NAMES = sorted(path.stem for path in FOLDER.glob("[!_]*.toml"))

_HERO = 0  # his piece and his purse
_ASKS = {
    Decision.STANCE: Ask.STANCE,
    Decision.HERO_ACTION: Ask.HERO_ACTION,
    Decision.TILE: Ask.TILE,
    Decision.UNIT_ACTION: Ask.MONSTER_ACTION,
}
_PLAIN = {Act.PASS: PASS, Act.AGGRESSIVE: Choice(Do.AGGRESSIVE), Act.CAUTIOUS: Choice(Do.CAUTIOUS)}
_WITH_A_CARD = {Act.MELEE: Do.ATTACK, Act.GUARD: Do.GUARD, Act.DROP: Do.DROP}
_pot = cache(unpack)


class Arena:
    def __init__(self, scenario: LoadedScenario) -> None:
        _check(scenario)
        record = scenario.record
        self.scenario, self.name = scenario, Path(scenario.label).stem
        (self._monster,) = record.models - record.heroes
        (self._tile,) = record.units[record.pieces[self._monster].unit].tiles
        self._cards = {scenario.names.pieces[thing].id: thing for thing in record.things}
        self._names = {thing: name for name, thing in self._cards.items()}
        self.duel = self._duel()
        self._by_kit: dict[tuple[int, ...], Solution] = {}

    def _duel(self) -> Duel:
        record = self.scenario.record
        sheet, hero, monster = record.sheets[_HERO], record.units[_HERO], record.pieces[self._monster]
        cards = {name: record.pieces[thing].card for name, thing in self._cards.items()}
        yellow, orange, red = (tuple(record.faces[colour][face] for face in range(FACES)) for colour in range(COLOURS))
        return Duel(
            faces=(yellow, orange, red),
            rounds=record.rounds,
            first=record.first,
            time_out=record.time_out,
            start=State(sheet.gems, sheet.gems - sheet.fatigue, monster.life, record.overlord_reserve, self._tile),
            melee_die=_pot(hero.melee),
            melee_limit=sheet.limits[Space.MELEE],
            guard_die=_pot(hero.guard),
            cards=tuple(Card(name, _pot(c.melee), _pot(c.guard), _pot(c.armor)) for name, c in cards.items()),
            monster_melee=_pot(record.units[monster.unit].melee),
            monster_armor=record.units[monster.unit].armor,
            gems=record.overlord_reserve + record.overlord_fatigue,
            recovery=record.counters[Counter.RECOVERY],
            tiles=record.river_length,
            activations=record.counters[Counter.ACTIVATIONS],
        )

    def solution(self, game: Game, dropping: str | None = None) -> Solution:
        """For the cards that the hero still holds. He cannot pick one up again."""
        kit = tuple(thing for thing in game.pieces[_HERO].things if self._names[thing] != dropping)
        if kit not in self._by_kit:
            cards = tuple(card for card in self.duel.cards if self._cards[card.name] in kit)
            self._by_kit[kit] = solve(replace(self.duel, cards=cards))
        return self._by_kit[kit]

    def position(self, game: Game) -> Position:
        duel, turn, monster = self.duel, game.turn - 1, self._monster
        gems = reserve(game, _HERO), reserve(game, OVERLORD_PURSE)
        state = State(life(game, _HERO), gems[0], game.pieces[monster].life, gems[1], slot_of(game, self._tile))
        if game.active == HERO:
            budget = duel.melee_limit - game.heroes[_HERO].exerted[Space.MELEE]
        else:
            budget = duel.activations - game.activations
        if game.decision == Decision.GUARD:
            return Position(Ask.GUARD, turn, budget, state, top(game).amount)
        if game.decision != Decision.REROLL:
            return Position(_ASKS[Decision(game.decision)], turn, budget, state)
        ask = Ask.ATTACK_REROLL if game.roll.purpose == Purpose.ATTACK else Ask.DEFENCE_REROLL
        frame, roll = game.stack[game.depth - 2], roll_of(_dice(game), _arrows(game))
        return Position(ask, turn, budget, state, frame.amount, _pot(frame.pot), roll)

    def choice(self, game: Game, move: int) -> Choice:
        """What a legal action means."""
        kind = Act(kind_of(move))
        if kind == Act.ACTIVATE:
            return Choice(Do.ACTIVATE, slot_of(game, target_of(move)) + 1)
        if kind == Act.REROLL:
            return Choice(Do.REROLL, int(item_of(move) == Reroll.PAID), die=_dice(game)[target_of(move)])
        if kind in _WITH_A_CARD:
            return Choice(_WITH_A_CARD[kind], amount_of(move), self._names.get(item_of(move)))
        return _PLAIN[kind]

    def move(self, game: Game, choice: Choice) -> int:
        """The action for one of the solver's choices."""
        do, gems, card, die = choice
        actor, foe = (_HERO, self._monster) if game.decider == HERO else (self._monster, _HERO)
        item = NONE if card is None else self._cards[card]
        if die is not None:
            return action(Act.REROLL, NONE, _dice(game).index(die), Reroll.PAID if gems else Reroll.ARROW)
        if do == Do.ATTACK:
            return action(Act.MELEE, actor, foe, item, gems)
        if do == Do.GUARD:
            return action(Act.GUARD, actor, NONE, item, gems)
        if do == Do.ACTIVATE:
            return action(Act.ACTIVATE, NONE, game.river[gems - 1])
        return actions.PASS if do == Do.PASS else action(Act[do.name], actor)


def _arrows(game: Game) -> tuple[int, ...]:
    roll = game.roll
    return tuple(roll.arrows[colour] for colour in range(COLOURS)) if roll.stage == Reroll.ARROW else NO_ARROWS


def _dice(game: Game) -> list[Die]:
    arrows, dice = _arrows(game), (game.roll.dice[index] for index in range(game.roll.count))
    return [Die(die.colour, die.face, die.had_arrow and arrows[die.colour] > 0) for die in dice]


def _check(scenario: LoadedScenario) -> None:
    """Refuse by name what the solver does not play."""
    record = scenario.record
    monsters, things = record.sides[1 - HERO], [record.pieces[thing] for thing in record.things]
    units = [record.units[record.pieces[model].unit] for model in record.models]
    limits, bans = record.sheets[_HERO].limits, Ban.MANIPULATE | Ban.RANGED
    needs = {
        "one hero, and one monster with one tile": len(record.models) == 2
        and len(monsters) == 1
        and sum(len(unit.tiles) for unit in units) == 1,
        "one area": record.area_count == 1,
        "a number of rounds": record.rounds > 0,
        "no skills": not any(unit.skills for unit in units),
        "no spells, special rules or modifiers": not (record.ability_count + record.rule_count + record.modifier_count),
        "no optional rules": not any(scenario.resolved.get("rules", {}).values()),
        "the monster's death as its only victory condition": scenario.resolved["victory"].keys()
        <= {"heroes", "time_out"}
        and scenario.resolved["victory"].get("heroes") == {"dead": "monster"},
        "a monster that only attacks in melee": all(unit.melee for unit in units) and not units[-1].ranged,
        "a hero who can neither shoot nor manipulate": record.pieces[_HERO].bans & bans == bans,
        "no limit on Guard or Reroll": limits[Space.GUARD] == limits[Space.REROLL] == NONE,
        "no objects but the hero's cards": all(thing.holder == _HERO for thing in things),
        "one armor card at most": sum(bool(thing.card.armor) for thing in things) <= 1,
    }
    if unmet := [need for need, met in needs.items() if not met]:
        raise InputError(f"{scenario.label}: a duel needs {'; '.join(unmet)}")


@cache
def arena_of(name: str, settings: tuple[str, ...] = ()) -> Arena:
    if name not in NAMES:
        raise InputError(f"there is no duel called {name!r}. {suggest(name, NAMES)}")
    return Arena(load_scenario(FOLDER / f"{name}.toml", settings=settings))
