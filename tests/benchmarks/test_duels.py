"""The exact solver of benchmarks/duels: against sums done by hand, then against the engine."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.duels.__main__ import main
from benchmarks.duels.arena import NAMES, arena_of
from benchmarks.duels.duel import HERO, OVERLORD, Ask, Card, Do, Duel, State
from benchmarks.duels.measure import judge, loss, perfect_wins
from benchmarks.duels.solver import solve
from sim.dice.notation import parse_pot
from sim.dice.pot import STANDARD_FACES
from sim.engine.legal_actions import Legal
from sim.engine.machine import apply, legal_actions, new_game, start
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import Game
from sim.errors import InputError
from sim.jit.records import copy_into

# Yellow shows 0 0 0 1 1 2, orange 0 0 1 1 2 2, red 0 1 1 2 2 3.
ONE_BLOW = Duel(
    faces=STANDARD_FACES,
    rounds=1,
    first=HERO,
    time_out=OVERLORD,
    start=State(life=1, reserve=1, monster=1, purse=0, slot=0),
    melee_die=parse_pot("1R"),
    melee_limit=1,
    guard_die=parse_pot("1O"),
    cards=(),
    monster_melee=parse_pot("1O"),
    monster_armor=0,
    gems=0,
    recovery=0,
    tiles=1,
    activations=2,
)
DAGGER = (Card("dagger", melee=parse_pot("1Y")),)
HOLDING_OUT = {"time_out": HERO, "monster_armor": 9, "gems": 1, "purse": 1}

BY_HAND = {
    "unarmed, only a 3 wounds": ({}, 1 / 6),
    "armed, only two blanks miss": ({"cards": DAGGER}, 1 - 1 / 6 / 2),
    "an arrow rerolls its own color": ({"cards": (Card("kris", melee=parse_pot("1Y~")),)}, 1 - 1 / 6 / 2 / 2),
    "a gem rerolls the better die": ({"cards": DAGGER, "life": 2, "reserve": 2}, 1 - 1 / 6 / 2 / 6),
    "an Aggressive hero recovers two gems": ({"life": 5, "reserve": 0}, 1 - (5 / 6) ** 2),
    "resting first gives him seven": ({"life": 9, "reserve": 0, "rounds": 2}, 1 - (5 / 6) ** 7),
    "armor stops a point": ({"cards": DAGGER, "monster_armor": 1}, 1 - 1 / 12 - 1 / 6 / 3 - 1 / 3 / 2),
    "the Overlord guards": ({"gems": 1, "purse": 1}, 1 / 6 / 3),
    "and guards harder": ({"gems": 2, "purse": 2}, 1 / 6 / 9),
    "the hero dodges unless his die is the lower": (HOLDING_OUT, 2 / 3),
    "he parries": (HOLDING_OUT | {"cards": (Card("buckler", guard=parse_pot("1Y")),)}, 1 - (1 / 6 + 4 / 9) / 3),
    "a tile in the second slot costs two gems": (HOLDING_OUT | {"tiles": 2, "slot": 1}, 1),
}


@pytest.mark.parametrize(("changes", "value"), BY_HAND.values(), ids=BY_HAND)
def test_the_solver_agrees_with_a_sum_done_by_hand(changes, value):
    state = {key: figure for key, figure in changes.items() if key in State._fields}
    others = {key: figure for key, figure in changes.items() if key not in state}
    assert solve(replace(ONE_BLOW, start=ONE_BLOW.start._replace(**state), **others)).value == pytest.approx(value)


@pytest.mark.parametrize("name", NAMES)
def test_either_side_can_win_each_duel(name):
    assert 0.2 < solve(arena_of(name).duel).value < 0.8


def listed(game):
    legal = Legal()
    legal_actions(game, legal)
    return legal.actions[: legal.count]


def value_in_engine(arena, game, move, faces=()):
    """The mean, over every way that the engine's dice can fall, of the solver's value at the next decision."""
    after = Game()
    copy_into(after, game)
    after.journal.count, after.secrets.forced_count = 0, len(faces)
    after.secrets.forced[: len(faces)] = faces[::-1]
    assert apply(after, move)
    events = after.journal.events[: after.journal.count]
    colours = [game.roll.dice[event.target].colour for event in events if event.kind == Happening.REROLLS]
    colours += [event.item for event in events if event.kind == Happening.DIE]
    if len(colours) > len(faces):
        sides = Counter(arena.duel.faces[colours[len(faces)]])
        return sum(count / 6 * value_in_engine(arena, game, move, (*faces, face)) for face, count in sides.items())
    if after.over:
        return float(after.winner == HERO)
    return (max if after.decider == HERO else min)(arena.solution(after).choices(arena.position(after)).values())


@pytest.mark.parametrize("name", NAMES)
def test_the_engine_offers_the_solvers_choices_and_each_leads_to_its_exact_value(name):
    arena, chance, asked = arena_of(name), random.Random(1), set()
    game = new_game(arena.scenario.record, Journal())
    for index in range(6):
        start(game, 1, index)
        while not game.over:
            position = arena.position(game)
            values = arena.solution(game).choices(position)
            assert {choice for move in listed(game) if (choice := arena.choice(game, move)).do != Do.DROP} == {*values}
            choice = chance.choice([choice for choice in values if choice.gems <= 2])  # more dice take too long
            move = arena.move(game, choice)
            assert arena.choice(game, move) == choice
            assert value_in_engine(arena, game, move) == pytest.approx(values[choice], abs=1e-12)
            asked.add(position.ask)
            apply(game, move)
    assert asked == set(Ask)


def test_perfect_play_in_the_engine_wins_as_often_as_the_solver_says():
    arena, games = arena_of("shield"), 600
    assert perfect_wins(arena, games) / games == pytest.approx(solve(arena.duel).value, abs=3 * 0.5 / games**0.5)


@pytest.mark.parametrize("side", [Side.HEROES, Side.OVERLORD])
def test_the_regrets_add_up_to_the_wins_that_are_lost(side):
    games = 400
    measured = loss("random", side, games=games, duels=["shield"])
    (trial,) = measured.trials
    assert measured.points > 20
    assert measured.points == pytest.approx(100 * (trial.value - trial.wins / games), abs=2 * measured.margin + 3)
    assert sum(points for _, points in measured.costs()) == pytest.approx(measured.points)


def test_dropping_a_weapon_costs_the_difference_between_two_duels():
    arena = arena_of("kris")
    game = new_game(arena.scenario.record)
    start(game, 0, 0)
    apply(game, next(move for move in listed(game) if arena.choice(game, move).do == Do.AGGRESSIVE))
    drop = next(move for move in listed(game) if arena.choice(game, move).do == Do.DROP)
    armed, unarmed = (solve(replace(arena.duel, cards=cards)) for cards in (arena.duel.cards, ()))
    position = arena.position(game)
    expected = max(armed.choices(position).values()) - max(unarmed.choices(position).values())
    assert expected > 0.1
    assert judge(arena, game, drop).regret == pytest.approx(expected)


def test_weights_reach_the_policy_and_a_seed_repeats():
    def regrets(policy, weights=None):
        return loss(policy, Side.HEROES, weights, 20, duels=["shield"]).trials[0].regrets

    assert regrets("seasoned", {"assault": 0}) == regrets("seasoned:assault=0") != regrets("seasoned")
    with pytest.raises(InputError, match="no such weight"):
        regrets("seasoned", {"asault": 0})


@pytest.mark.parametrize(
    ("setting", "need"),
    [
        ("units.monster.skills=jinx", "no skills"),
        ("rules.stealth=true", "no optional rules"),
        ("units.monster.areas=pit,pit", "one monster"),
        ("heroes.hero.reroll.limit=1", "no limit on Guard or Reroll"),
        ("heroes.hero.cannot=shoot", "neither shoot nor manipulate"),
        ("heroes.hero.items=life-potion", "no spells"),
        ("event.do={kill='hero'}", "no spells"),
    ],
)
def test_what_the_solver_does_not_play_is_refused(setting, need):
    with pytest.raises(InputError, match=need):
        arena_of("fists", (setting,))


def test_the_command_tells_the_faults_and_refuses_an_unknown_policy(capsys):
    assert main(["--policy", "random", "--duel", "shield", "--games", "30"]) == 0
    printed = capsys.readouterr().out
    for words in ("random as the overlord", "| Guard |", "| tile |", "Chose to drop the", "points more."):
        assert words in printed
    assert main(["--policy", "seasond"]) == 2
    assert "seasoned" in capsys.readouterr().err
