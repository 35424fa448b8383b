"""The hero's exact chance of winning from every position of a duel, when both sides play perfectly.

Nothing is hidden in a duel, so this is backward induction. It follows docs/rules.md and uses none of the engine.

The same methods fill the tables and value one position. They work on a sheet of states: row `n` has `n` gems in the
payer's Reserve, and each column is one case of the other fields. Paying moves up a column.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from benchmarks.duels.duel import HERO, NO_DICE, OVERLORD, PASS, Ask, Choice, Do, Duel, Position, State
from benchmarks.duels.rerolls import Values, graph_of, rerolls
from sim.dice.pot import Pot

AGGRESSIVE_RECOVERY, CAUTIOUS_RECOVERY = 2, 5
UNARMED = -2
MONSTER_GUARD_DIE = Pot((0, 1, 0))

Options = Iterator[tuple[Choice, Values]]  # a choice that costs gems has that many rows fewer: the first ones

_SIGN = {HERO: 1, OVERLORD: -1}
_PAYER = {HERO: "reserve", OVERLORD: "purse"}


class Solution:
    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self._shape = (duel.start.life + 1, duel.start.life + 1, duel.start.monster + 1, duel.gems + 1, duel.tiles)
        self._armor = sum((card.armor for card in duel.cards), NO_DICE)
        self._weapons = {card.name: card.melee for card in duel.cards if card.melee.size} | {None: NO_DICE}
        self._parries = {card.name: card.guard for card in duel.cards if card.guard.size} | {None: NO_DICE}
        self._sheets = {side: self._every_state(side) for side in (HERO, OVERLORD)}

        self._opening = {2 * duel.rounds: self._table(float(duel.time_out == HERO))}  # by turn
        self._acting: dict[tuple[int, int], Values] = {}  # by turn and budget, as are the next two
        self._activated: dict[tuple[int, int], Values] = {}
        self._struck: dict[tuple[int, int], Values] = {}  # one table for each power of the attack
        for turn in reversed(range(2 * duel.rounds)):
            if duel.side_of(turn) == HERO:
                self._solve_hero_turn(turn)
            else:
                self._solve_overlord_turn(turn)
        self.value = float(self._opening[0][duel.start])

    def decider(self, position: Position) -> int:
        active = self.duel.side_of(position.turn)
        return 1 - active if position.ask in (Ask.GUARD, Ask.DEFENCE_REROLL) else active

    def choices(self, position: Position) -> dict[Choice, float]:
        """The hero's chance after each choice. Dropping a card is left out: it leads to another duel, no better."""
        ask, turn, budget, state, power, *_ = position
        payer = _PAYER[self.decider(position)]
        sheet = state._replace(**{payer: np.arange(getattr(state, payer) + 1)[:, None]})
        if position.roll is not None:
            return self._reroll_choices(position, sheet)
        if ask == Ask.STANCE:
            options = self._stances(turn, sheet)
        elif ask == Ask.HERO_ACTION:
            options = self._hero_actions(turn, budget, sheet)
        elif ask == Ask.TILE:
            options = self._tiles(turn, budget, sheet)
        elif ask == Ask.MONSTER_ACTION:
            options = self._monster_actions(turn, budget, sheet)
        else:
            options = self._guards(turn, self._wounded(turn, budget, sheet), power)
        return {choice: float(values[-1, 0]) for choice, values in options}

    # Filling the tables

    def _every_state(self, payer: int) -> State:
        """The sheet of all states in which both are alive."""
        axis = State._fields.index(_PAYER[payer])
        cases = State(*np.indices((*self._shape[:axis], 1, *self._shape[axis + 1 :])).reshape(len(self._shape), -1))
        possible = (cases.life > 0) & (cases.monster > 0) & (cases.reserve <= cases.life)
        sheet = State(*(field[None, possible] for field in cases))
        return sheet._replace(**{_PAYER[payer]: np.arange(self._shape[axis])[:, None]})

    def _table(self, value: float = 0.0) -> Values:
        table = np.full(self._shape, value)
        table[0], table[:, :, 0] = 0.0, 1.0  # the hero is dead; the monster is
        return table

    def _best(self, side: int, options: Options) -> Values:
        """The table of a side's best option. The first one is free."""
        pick, best = np.maximum if side == HERO else np.minimum, next(options)[1].copy()
        for choice, values in options:
            best[choice.gems :] = pick(best[choice.gems :], values)
        table = self._table()
        table[self._sheets[side]] = best
        return table

    def _solve_hero_turn(self, turn: int) -> None:
        duel, sheet = self.duel, self._sheets[HERO]
        for budget in range(duel.melee_limit + 1):
            self._acting[turn, budget] = self._best(HERO, self._hero_actions(turn, budget, sheet))
            if budget < duel.melee_limit:
                pots = [duel.melee_die * (duel.melee_limit - budget) + weapon for weapon in self._weapons.values()]
                self._solve_guards(turn, budget, max(graph_of(pot, duel.faces).highest for pot in pots))
        self._opening[turn] = self._best(HERO, self._stances(turn, sheet))

    def _solve_overlord_turn(self, turn: int) -> None:
        duel, sheet = self.duel, self._sheets[OVERLORD]
        for budget in range(duel.activations + 1):
            self._acting[turn, budget] = self._best(OVERLORD, self._tiles(turn, budget, sheet))
            if budget < duel.activations:
                self._solve_guards(turn, budget, graph_of(duel.monster_melee, duel.faces).highest)
                self._activated[turn, budget] = self._best(OVERLORD, self._monster_actions(turn, budget, sheet))
        recovered = np.minimum(np.arange(duel.gems + 1) + duel.recovery, duel.gems)
        self._opening[turn] = self._acting[turn, duel.activations][:, :, :, recovered]

    def _solve_guards(self, turn: int, budget: int, strongest: int) -> None:
        defender = 1 - self.duel.side_of(turn)
        wounded = self._wounded(turn, budget, self._sheets[defender])
        tables = [self._best(defender, self._guards(turn, wounded, power)) for power in range(strongest + 1)]
        self._struck[turn, budget] = np.stack(tables)

    # The rules

    def _stances(self, turn: int, sheet: State) -> Options:
        def recovering(gems: int) -> State:
            return sheet._replace(reserve=np.minimum(sheet.reserve + gems, sheet.life))

        yield Choice(Do.AGGRESSIVE), self._acting[turn, self.duel.melee_limit][recovering(AGGRESSIVE_RECOVERY)]
        yield Choice(Do.CAUTIOUS), self._opening[turn + 1][recovering(CAUTIOUS_RECOVERY)]

    def _hero_actions(self, turn: int, budget: int, sheet: State) -> Options:
        yield PASS, self._opening[turn + 1][sheet]
        for gems in range(1, min(budget, len(sheet.reserve) - 1) + 1):
            struck = self._struck[turn, budget - gems][:, *sheet][:, :-gems]
            for weapon, dice in self._weapons.items():
                pot = self.duel.melee_die * gems + dice
                yield Choice(Do.ATTACK, gems, weapon), self._attack(HERO, pot, 0 if weapon else UNARMED, struck)[0]

    def _tiles(self, turn: int, budget: int, sheet: State) -> Options:
        """An activated tile goes to the end of the River, and those behind it move up."""
        yield PASS, self._opening[turn + 1][sheet]
        for slot in range(min(self.duel.tiles, len(sheet.purse) - 1) if budget else 0):
            paid = sheet._replace(purse=sheet.purse[: -(slot + 1)])
            monster = self._activated[turn, budget - 1][paid._replace(slot=self.duel.tiles - 1)]
            other = self._acting[turn, budget - 1][paid._replace(slot=sheet.slot - (slot < sheet.slot))]
            yield Choice(Do.ACTIVATE, slot + 1), np.where(sheet.slot == slot, monster, other)

    def _monster_actions(self, turn: int, budget: int, sheet: State) -> Options:
        yield PASS, self._acting[turn, budget][sheet]
        struck = self._struck[turn, budget][:, *sheet]
        yield Choice(Do.ATTACK), self._attack(OVERLORD, self.duel.monster_melee, 0, struck)[0]

    def _guards(self, turn: int, wounded: Values, power: int) -> Options:
        defender = 1 - self.duel.side_of(turn)
        if defender == HERO:
            die, worn, parries = self.duel.guard_die, self._armor, self._parries
        else:
            die, worn, parries = MONSTER_GUARD_DIE, NO_DICE, {None: NO_DICE}
        threat = self._threat(defender, power)
        if threat <= 0:
            yield PASS, wounded[0]
            return
        yield PASS, self._defence(defender, worn, threat, wounded)[0]
        for gems in range(1, wounded.shape[1]):
            paid = np.ascontiguousarray(wounded[:, :-gems])
            for parry, dice in parries.items():
                yield Choice(Do.GUARD, gems, parry), self._defence(defender, die * gems + dice + worn, threat, paid)[0]

    def _threat(self, defender: int, power: int) -> int:
        return power if defender == HERO else power - self.duel.monster_armor

    def _wounded(self, turn: int, budget: int, sheet: State) -> Values:
        """The value after each amount of damage, up to all the defender's life. Wounds come from Reserve last."""
        if self.duel.side_of(turn) == HERO:
            damage = np.arange(self.duel.start.monster + 1)[:, None, None]
            hurt = sheet._replace(monster=np.maximum(sheet.monster - damage, 0))
        else:
            life = np.maximum(sheet.life - np.arange(self.duel.start.life + 1)[:, None, None], 0)
            hurt = sheet._replace(life=life, reserve=np.minimum(sheet.reserve, life))
        values: Values = self._acting[turn, budget][hurt]
        return values

    def _attack(self, side: int, pot: Pot, bonus: int, struck: Values) -> tuple[Values, Values]:
        graph = graph_of(pot, self.duel.faces)
        return graph.play(struck, _clipped(bonus, 1, graph.highest, len(struck)), _SIGN[side])

    def _defence(self, side: int, pot: Pot, threat: int, wounded: Values) -> tuple[Values, Values]:
        graph = graph_of(pot, self.duel.faces)
        return graph.play(wounded, _clipped(threat, -1, graph.highest, len(wounded)), _SIGN[side])

    def _reroll_choices(self, position: Position, sheet: State) -> dict[Choice, float]:
        ask, turn, budget, _, power, pot, roll = position
        assert roll is not None
        side, total = self.decider(position), sum(die.face for die in roll.dice)
        if ask == Ask.ATTACK_REROLL:
            payoffs, outcome = self._struck[turn, budget][:, *sheet], power + total
            _, rows = self._attack(side, pot, power, payoffs)
        else:
            payoffs, outcome = self._wounded(turn, budget, sheet), self._threat(side, power) - total
            _, rows = self._defence(side, pot, self._threat(side, power), payoffs)
        graph, gems = graph_of(pot, self.duel.faces), payoffs.shape[1] - 1
        kept = float(payoffs[min(max(outcome, 0), len(payoffs) - 1), gems, 0])
        return {PASS: kept} | {
            choice: float(rows[graph.rows[throw]]) for choice, throw in rerolls(roll) if choice.gems <= gems
        }


@cache
def _clipped(base: int, step: int, highest: int, outcomes: int) -> np.ndarray:
    """The power or the damage that each total leads to."""
    return np.clip(base + step * np.arange(highest + 1), 0, outcomes - 1)


solve = cache(Solution)
