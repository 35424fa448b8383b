"""A scenario at each stated limit plays within bounds. One past it is refused."""

import bisect
from itertools import combinations, islice

import pytest

from benchmarks.testbed.invariants import Auditor, Fault, play_at_random
from benchmarks.testbed.small import small_scenario
from sim.engine.machine import new_game
from sim.engine.state import limits
from sim.engine.state.codes import OVERSIZED_ROLL
from sim.engine.state.script import Slot
from sim.errors import InputError
from tests.support.table import Table

BASE = "heroes.hero.items = ['dagger']\nunits.ogre.life = 9\ncounters.n = 0\n"
ROOMY = "board.areas = { a.capacity = 40, b.capacity = 40, c.capacity = 40, d.capacity = 40 }\n"
COUNT = "{ increase = 'n' }"
SUM = "{ sum = ['n', "
WAY_TO_WIN = "{ counter = 'n', equals = 1#, reason = 'r#' }"


def lines(template, count):
    return "".join(template.replace("#", str(number)) + "\n" for number in range(count))


def items(template, count):
    return ", ".join(lines(template, count).splitlines())


def rule(steps, more=""):
    return f"special.rule = {{ when.enters = 'models', {more} do = [{steps}] }}\n"


def areas(count):
    """The hero starts in the last, at the end of a chain."""
    chain = ["d", *(f"z{number}" for number in range(count - 4))]
    borders = ", ".join(f"{{ between = {chain[at : at + 2]} }}" for at in range(len(chain) - 1))
    board = f"board.borders = [{borders}]\nboard.sight.{chain[-1]} = {chain[:-1]}\n" + lines(
        "board.areas.z# = {}", count - 4
    )
    return BASE + board + f"heroes.hero.area = '{chain[-1]}'"


def borders(count):
    pairs = islice(combinations(["a", *(f"z{number}" for number in range(46))], 2), count - 3)
    listed = ", ".join(f"{{ between = {list(pair)} }}" for pair in pairs)
    return BASE + lines("board.areas.z# = {}", 46) + f"board.borders = [{listed}]"


def line(count):
    crossed = [f"z{number}" for number in range(count - 1)]
    return (
        BASE
        + lines("board.areas.z# = {}", count)
        + f"board.sight_lines = [{{ between = ['a', 'd'], through = {crossed} }}]"
    )


def nested(opening, core, closing, count):
    return "".join(opening.replace("#", str(number)) for number in range(count)) + core + closing * count


def steps(count):
    sizes = [min(100, count - done) for done in range(0, count, 100)]
    return BASE + "".join(rule(items(COUNT, size)).replace("rule", f"rule{at}") for at, size in enumerate(sizes))


LIMITS = {
    "areas": (limits.MAX_AREAS, areas),
    "borders": (limits.MAX_BORDERS // 2 - 1, borders),
    "line": (limits.MAX_LINE, line),
    "pieces": (
        limits.MAX_PIECES,
        lambda n: ROOMY + f"rules.stealth = true\nunits.rats.areas = {(list('abcd') * 40)[: n - 1]}",
    ),
    "things": (
        limits.MAX_PIECES,
        lambda n: BASE + f"chests = {{ areas = ['a', 'a'], contents = {['sword'] * (n - 5)} }}",
    ),
    "heroes": (limits.MAX_HEROES, lambda n: ROOMY + "units.ogre.life = 9\n" + lines("heroes.h#.items = ['sword']", n)),
    "units": (limits.MAX_UNITS, lambda n: ROOMY + f"overlord.river = ['u{n - 2}']\n" + lines("units.u# = {}", n - 1)),
    "tiles": (limits.MAX_TILES, lambda n: ROOMY + lines("units.u# = {}", n - 1)),
    "hero's gems": (
        limits.MAX_GEMS,
        lambda n: BASE + f"heroes.hero.gems = {n}\nheroes.hero.melee = {{ die = 'R~', limit = 40 }}",
    ),
    "Overlord's gems": (limits.MAX_GEMS, lambda n: BASE + f"overlord = {{ reserve = 20, fatigue = {n - 20} }}"),
    "life": (limits.MAX_LIFE, lambda n: f"units.ogre.life = {n}"),
    "rounds": (limits.MAX_ROUNDS, lambda n: BASE + f"rounds = {n}"),
    "face": (limits.MAX_FACE, lambda n: BASE + f"dice.orange = {[n] * 6}"),
    "dice on a card": (limits.MAX_CARD_DICE, lambda n: f"units.ogre.melee = '{n}Y~'"),
    "abilities": (
        limits.MAX_ABILITIES,
        lambda n: BASE + lines(f"actions.act# = {{ price.gems = 1, do = {COUNT} }}", n),
    ),
    "rules": (
        limits.MAX_RULES,
        lambda n: BASE + lines(f"special.rule# = {{ when.enters = 'models', do = {COUNT} }}", n),
    ),
    "modifiers": (limits.MAX_MODIFIERS, lambda n: BASE + lines("modifiers.m# = { who = 'models', melee = '8Y~' }", n)),
    "victories": (limits.MAX_VICTORIES, lambda n: BASE + f"victory.heroes.any = [{items(WAY_TO_WIN, n)}]"),
    "endings": (
        limits.MAX_ENDINGS - 6,
        lambda n: BASE + rule(items("{ if.round = 3, win = 'heroes', reason = 'r#' }", n)),
    ),
    "counters": (
        limits.MAX_COUNTERS - 3,
        lambda n: lines("counters.c# = 0", n) + rule(items("{ increase = 'c#' }", n)),
    ),
    "tokens": (
        limits.MAX_TOKENS,
        lambda n: lines("counters.c#.of = 'models'", n) + rule(items("{ increase = 'c#', of = 'actor' }", n)),
    ),
    "tags": (limits.MAX_TAGS - 1, lambda n: BASE + rule(items("{ tag = 't#', who = 'actor' }", n))),
    "slots": (
        limits.MAX_SLOTS - Slot.OWN,
        lambda n: BASE + rule(nested("{ each = 'hero', as = 'x#', do = ", COUNT, " }", n)),
    ),
}
# How far these stretch depends on the compiler, so the test searches nearby for the most that loads.
ELASTIC = {
    "steps": (limits.MAX_STEPS - 21, steps),
    "terms": (
        limits.MAX_INSTRUCTIONS // 2,
        lambda n: BASE + rule(f"{{ set = 'n', to.sum = [{items(repr('n'), n)}] }}"),
    ),
    "levels": (limits.MAX_OPERANDS, lambda n: BASE + rule(f"{{ set = 'n', to = {nested(SUM, repr('n'), '] }', n)} }}")),
}


def is_refused(text):
    try:
        small_scenario(text)
    except InputError:
        return True
    return False


def plays_within_bounds(text):
    scenario, auditor = small_scenario(text), Auditor()
    game = new_game(scenario.record)
    return {Fault(play_at_random(game, auditor, 1, index)) for index in range(10)} == {Fault.NOTHING}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_scenario_plays_at_a_limit_and_is_refused_past_it(limit):
    most, scenario_with = LIMITS[limit]
    assert plays_within_bounds(scenario_with(most))
    assert is_refused(scenario_with(most + 1))


@pytest.mark.parametrize("limit", ELASTIC)
def test_the_largest_script_that_loads_plays(limit):
    about, scenario_with = ELASTIC[limit]
    sizes = range(about - 15, about + 16)
    loading = bisect.bisect(sizes, False, key=lambda size: is_refused(scenario_with(size)))
    assert 0 < loading < len(sizes)
    assert plays_within_bounds(scenario_with(sizes[loading - 1]))


def test_a_roll_takes_the_most_dice():
    table = Table(BASE + lines("modifiers.m# = { who = 'hero', melee = '7Y' }", 9)).do("hero melee ogre 1")
    assert table.pots[0] == f"1O+{limits.MAX_DICE - 1}Y"


@pytest.mark.parametrize("count", [8, limits.MAX_MODIFIERS])  # the second would wrap round to one orange die
def test_a_roll_of_more_dice_ends_the_game(count):
    table = Table(BASE + lines("modifiers.m# = { who = 'hero', melee = '8Y' }", count)).do("hero melee ogre 1")
    assert (table.winner, table.game.culprit) == ("neither", OVERSIZED_ROLL)


@pytest.mark.parametrize("seed", [0, 2**53 + 1, -1])
def test_neighbouring_seeds_of_any_size_roll_different_dice(seed):
    keys = {Table(seed=each).game.secrets.dice[0].key for each in (seed, seed - 1)}
    assert len(keys) == 2
