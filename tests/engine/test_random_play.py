"""Random play, audited at each step, over the bundled scenarios and generated ones."""

import ctypes
import hashlib
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.testbed.generated import generated_scenario
from benchmarks.testbed.invariants import Auditor, Fault, audit, play_at_random
from sim.engine.machine import apply, new_game
from sim.engine.state.actions import Act
from sim.engine.state.codes import Ending, Place, Zone
from sim.engine.state.copying import copy_game
from sim.engine.state.game import Decision, Game
from sim.folders import SCENARIOS
from sim.jit.lowering import BOUNDS_CHECKS
from sim.jit.records import copy_into, layout
from sim.scenario.load import load_scenario
from tests.support.table import Table

ROOT = Path(__file__).parents[2]


def state_of(game):
    """Its bytes, less the addresses that it starts with."""
    return bytes(game)[layout(Game)["over"][1] :]


def play_on(table, seed):
    """Yields after each action."""
    chance = random.Random(seed)
    while not table.game.over:
        assert apply(table.game, chance.choice(table.legal()))
        yield table.game


def fingerprint():
    digest = hashlib.sha256()
    for seed, scenario in enumerate([load_scenario("picts"), *map(generated_scenario, range(6))]):
        for game in play_on(Table(scenario, stances=False, seed=seed), seed):
            digest.update(state_of(game)[: -ctypes.sizeof(game.stack)])
    return digest.hexdigest()


def test_the_suite_runs_with_bounds_checks():
    assert BOUNDS_CHECKS


@pytest.mark.parametrize("name", sorted(path.stem for path in SCENARIOS.glob("*.toml")))
def test_a_bundled_scenario_keeps_the_invariants_and_no_rule_of_it_loops(name):
    auditor = Auditor()
    for variant in load_scenario(name).variants or [None]:
        scenario = load_scenario(name, variant=variant)
        game = new_game(scenario.record)
        for index in range(100):
            assert Fault(play_at_random(game, auditor, 1, index)) == Fault.NOTHING, (variant, index)
            assert game.ending not in (Ending.STALLED, Ending.RULE_LOOP, Ending.TOO_DEEP), (variant, index)


def test_generated_scenarios_keep_the_invariants_through_every_decision_and_action():
    auditor = Auditor()
    for seed in range(120):
        scenario = generated_scenario(seed)
        game = new_game(scenario.record)
        for index in range(20):
            assert Fault(play_at_random(game, auditor, seed, index)) == Fault.NOTHING, (seed, index)
    assert (set(auditor.asked), set(auditor.played)) == (set(Decision), set(Act))


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        (Fault.GEMS_NOT_CONSERVED, lambda game: game.purses[0].gems.__setitem__(Zone.WOUNDS, 1)),
        (Fault.EXERTION_LIMIT_PASSED, lambda game: game.heroes[0].exerted.__setitem__(0, 6)),
        (Fault.PLACES_DISAGREE, lambda game: setattr(game.pieces[1], "place", Place.STOCK)),
        (Fault.AREA_OVERFULL, lambda game: setattr(game.scenario.areas[0], "capacity", 1)),
        (Fault.ENCUMBRANCE_WRONG, lambda game: setattr(game.pieces[0], "encumbrance", 0)),
        (Fault.HERO_OVERLOADED, lambda game: setattr(game.scenario.sheets[0], "max_encumbrance", 1)),
        (Fault.LIFE_WRONG, lambda game: setattr(game.pieces[1], "life", 0)),
        (Fault.RIVER_REPEATS_A_TILE, lambda game: game.river.__setitem__(1, 0)),
        (Fault.NO_REAL_CHOICE, lambda game: setattr(game, "decision", Decision.REACT)),
    ],
)
def test_the_audit_notices_a_spoilt_game(fault, spoil):
    table = Table("heroes.hero.items = ['sword']\nunits.ogre = {}")
    assert audit(table.game, Auditor()) == Fault.NOTHING
    spoil(table.game)
    assert audit(table.game, Auditor()) == fault


@pytest.mark.parametrize("seed", range(8))
def test_an_action_that_is_not_listed_is_refused_and_changes_nothing(seed):
    table, chance = Table(generated_scenario(seed), stances=False), random.Random(seed)
    for game in play_on(table, seed):
        legal, before = table.legal(), state_of(game)
        near = [move ^ 1 << chance.randrange(63) for move in legal[:50]]
        for move in {*near, -1, -(2**63), 2**63 - 1, chance.getrandbits(48)} - set(legal):
            assert not apply(game, move)
        assert state_of(game) == before


@pytest.mark.parametrize("seed", range(8))
def test_a_copy_made_at_any_decision_plays_on_identically(seed):
    scenario = generated_scenario(seed)
    table, twin = Table(scenario, stances=False), Table(scenario, stances=False, seed=99)
    for _ in zip(range(5 + 7 * seed), play_on(table, seed), strict=False):
        pass
    copy_into(twin.game, table.game)
    original = [state_of(game) for game in play_on(table, 0)]
    assert [state_of(game) for game in play_on(twin, 0)] == original
    assert twin.game.over


@pytest.mark.parametrize("seed", range(24))
def test_a_copy_of_only_the_parts_in_use_plays_on_identically(seed):
    scenario = generated_scenario(seed)
    table, twin = Table(scenario, stances=False), Table(scenario, stances=False)
    for _ in zip(range(3 * seed), play_on(table, seed), strict=False):
        pass
    ctypes.memset(ctypes.addressof(twin.game), 0x55, ctypes.sizeof(twin.game))
    copy_game(twin.game, table.game)

    def course(table):
        return [(table.legal(), bytes(game.purses), bytes(game.placed)) for game in play_on(table, 0)]

    assert course(twin) == course(table)


def test_a_game_owes_nothing_to_the_one_played_before_it_or_to_its_journal():
    scenario = generated_scenario(3)
    used, fresh = new_game(scenario.record), Table(scenario, stances=False)
    for index in (5, 6, 7):
        play_at_random(used, Auditor(), 1, index)
    play_at_random(fresh.game, Auditor(), 1, 7)
    assert state_of(used) == state_of(fresh.game)


def test_compiled_and_uncompiled_play_agree():
    code = "from tests.engine.test_random_play import fingerprint; print(fingerprint())"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    uncompiled = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert uncompiled.stdout.strip() == fingerprint(), uncompiled.stderr


@pytest.mark.parametrize("seed", range(28))
def test_checking_standing_rules_only_when_they_can_change_alters_no_game(seed):
    def course(table):
        return [(table.legal(), bytes(game.pieces)) for game in play_on(table, seed)]

    scenario = generated_scenario(seed) if seed < 24 else load_scenario("white-witch")  # its modifiers go by company
    sparing = course(Table(scenario, stances=False))
    scenario.record.restless, scenario.record.watchful = scenario.record.standing, True
    for index in scenario.record.standing:
        scenario.record.modifiers[index].by_company = False
    assert course(Table(scenario, stances=False)) == sparing
