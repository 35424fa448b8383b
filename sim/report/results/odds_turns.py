"""The words and tables for a hero's attacks over several turns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from sim.dice.fights import Attack, Defence, tidy
from sim.dice.turns import Turn
from sim.report.formats.document import Block, Bullets, Cell, Details, Heading, Number, Paragraph, Percent, Table
from sim.report.language import _, ngettext
from sim.report.results.odds_cards import Setting, attack_facts, attack_title, skill_notes


@dataclass(frozen=True)
class Move:
    """What to do in one turn, from one Reserve (before the stance) against one life."""

    turn: int
    life: int
    reserve: int
    stance: str
    recovered_to: int
    first_dice: int
    gems_on_dice: float
    gems_on_rerolls: float
    kill: float


@dataclass(frozen=True)
class Duel:
    target: str
    life: int
    ranged: bool
    attack: Attack
    defence: Defence
    reserve: int  # before the first stance
    turns: list[Turn]

    def chances(self) -> list[float]:
        """Within 1, 2... turns, each played for that many."""
        return [tidy(float(turn.chance[self.reserve, self.life])) for turn in reversed(self.turns)]

    def opening(self) -> list[Move]:
        """Up to the first attack, after which all depends on the dice."""
        moves = [self._move(1, self.life, self.reserve)]
        while not moves[-1].first_dice and len(moves) < len(self.turns):
            moves.append(self._move(len(moves) + 1, self.life, moves[-1].recovered_to))
        return moves

    def sequel(self) -> list[Move]:
        """For every Reserve and life in the turns after the opening. A thrown weapon has none."""
        numbers = () if self.attack.once else range(len(self.opening()) + 1, len(self.turns) + 1)
        reserves, lives = range(len(self.turns[0].chance)), range(self.life, 0, -1)
        return [self._move(number, life, reserve) for number in numbers for life in lives for reserve in reserves]

    def _move(self, number: int, life: int, reserve: int) -> Move:
        turn, at = self.turns[number - 1], (reserve, life)
        dice = int(turn.first_dice[at])
        means = (tidy(float(each[at])) for each in (turn.gems_on_dice, turn.gems_on_rerolls, turn.chance))
        return Move(number, life, reserve, "aggressive" if dice else "cautious", int(turn.reserve[at]), dice, *means)


def turns_document(setting: Setting, duel: Duel) -> list[Block]:
    chances = duel.chances()
    verdict = ngettext(
        "Chance to kill in {turns} turn: {chance}.", "Chance to kill within {turns} turns: {chance}.", len(chances)
    )
    facts = [_("That Reserve is before the first stance; the hero's other gems are in Fatigue.")]
    facts += [_("The Overlord has those gems again in each turn.")] * bool(duel.defence.gems)
    facts += [_("The target stays where it is, and does not strike back.")]
    rows: list[list[Cell]] = [[turns, Percent(chance)] for turns, chance in enumerate(chances, 1)]
    return [
        Heading(attack_title(setting, duel.target, duel.ranged)),
        Paragraph(verdict.format(turns=len(chances), chance=Percent(chances[-1]))),
        Bullets([*attack_facts(setting, duel.life, duel.ranged, duel.attack, duel.defence), *facts]),
        Table([_("turns"), _("kill")], rows, _("By the turns allowed, each played for that many")),
        *(_plan(duel) if chances[-1] else [Paragraph(_("No play can kill it in that time."))]),
        *skill_notes(setting),
    ]


def _plan(duel: Duel) -> list[Block]:
    sequel = duel.sequel()
    later = (_rule(list(moves)) for _number, moves in groupby(sequel, lambda move: move.turn))
    rerolls = _(
        "After each roll, pay to reroll the worst die, attack again or stop, whichever leaves the best chance. "
        "In the last turn no gem is worth keeping."
    )
    blocks: list[Block] = [
        Heading(_("The plan"), 2),
        Bullets([*map(_told, duel.opening()), *later]),
        Paragraph(rerolls),
    ]
    return [*blocks, Details([_table(sequel)])] if sequel else blocks


def _told(move: Move) -> str:
    if not move.first_dice:
        return _("Turn {turn}: be Cautious, and recover to {gems} gems.").format(turn=move.turn, gems=move.recovered_to)
    text = _(
        "Turn {turn}: be Aggressive, and put {dice} of your {gems} gems into an attack. "
        "On average this turn, {paid} go on dice and {rerolls} on rerolls."
    )
    means = {"paid": Number(move.gems_on_dice, 1), "rerolls": Number(move.gems_on_rerolls, 1)}
    return text.format(turn=move.turn, dice=move.first_dice, gems=move.recovered_to, **means)


def _rule(moves: list[Move]) -> str:
    """One turn's stances. A Reserve from which nothing can be won calls for no advice."""
    rests = {
        life: _spans(move.reserve for move in own if move.kill and not move.first_dice)
        for life, own in groupby(moves, lambda move: move.life)
    }
    cases = [
        _("{gems} gems against life {life}").format(gems=gems, life=_spans(lives))
        for gems, lives in groupby(rests, rests.__getitem__)
        if gems
    ]
    if not cases:
        return _("Turn {turn}: be Aggressive, and attack.").format(turn=moves[0].turn)
    text = _("Turn {turn}: be Cautious if your Reserve holds {cases}. Otherwise attack.")
    return text.format(turn=moves[0].turn, cases=_("; or ").join(cases))


def _table(sequel: list[Move]) -> Table:
    rows: list[list[Cell]] = []
    for number, moves in groupby(sequel, lambda move: move.turn):
        cells = {life: list(map(_cell, own)) for life, own in groupby(moves, lambda move: move.life)}
        rows += [[number, _spans(lives), *row] for row, lives in groupby(cells, cells.__getitem__)]
    title = _("Gems for the first attack, by the Reserve before the stance; 0 is a Cautious turn")
    return Table([_("turn"), _("life"), *map(str, range(len(rows[0]) - 2))], rows, title)


def _cell(move: Move) -> Cell:
    return move.first_dice if move.kill else None


def _spans(numbers: Iterable[int]) -> str:
    """`0 to 3, 7`."""

    def runs() -> Iterator[str]:
        for _gap, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
            low, *rest = (number for _at, number in run)
            yield _("{low} to {high}").format(low=low, high=rest[-1]) if rest else str(low)

    return ", ".join(runs())
