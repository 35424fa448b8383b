"""What a search asks of the engine: `observe`, `determinize` and `position_hash`."""

import ctypes
import random

import pytest

from sim.engine.machine import apply, copy_game, determinize, observe, position_hash
from sim.engine.state.codes import Place, Side
from sim.engine.state.game import Decision, Game
from sim.jit.bits import NONE, only
from sim.jit.compile import entry
from sim.jit.records import Record, Word, layout
from tests.support.secrets import BLUFFS, GAMBLES, with_other_secrets
from tests.support.table import Table

SIDES = (Side.HEROES, Side.OVERLORD)
TWO_TO_HIDE = """
things = { map.encumbrance = 0, charm.encumbrance = 0 }
secrets.both = { things = ["map", "charm"], among = ["a", "b", "c", "d"], by = "overlord" }
"""


def positions(games=3, scenario=GAMBLES):
    lots = random.Random(1)
    for index in range(games):
        table = Table(scenario, stances=False, index=index)
        while not table.game.over:
            yield table.game
            apply(table.game, lots.choice(table.legal()))


def seen(game, side):
    return bytes(observe(Game(), game, side))


def redrawn(game, side, key):
    copy = copy_game(Game(), game)
    determinize(copy, side, key)
    return copy


@pytest.mark.parametrize("scenario", [GAMBLES, BLUFFS], ids=["places", "values"])
@pytest.mark.parametrize("side", SIDES)
def test_games_that_differ_only_in_secrets_are_observed_and_determinized_alike(side, scenario):
    lots = random.Random(2)
    for game in positions(scenario=scenario):
        twin = with_other_secrets(game, side, lots)
        assert bytes(twin) != bytes(game)
        assert seen(twin, side) == seen(game, side) == seen(redrawn(game, side, 7), side)
        draws = [redrawn(each, side, 7) for each in (game, twin, observe(Game(), game, side))]
        assert len({(position_hash(draw), bytes(draw.secrets.dice)) for draw in draws}) == 1


def test_a_side_sees_where_it_hid_a_thing_and_nothing_else_that_is_secret():
    table = Table(GAMBLES, stances=False).do("choose d").do("choose c")  # the idol, then the charm
    heroes, overlord = (observe(Game(), table.game, side).secrets.hiding_places for side in SIDES)
    things = [table.index(name) for name in ("idol", "charm", "map")]
    assert [heroes[thing] for thing in things] == [NONE, table.index("c", "areas"), NONE]
    assert [overlord[thing] for thing in things] == [table.index("d", "areas"), NONE, NONE]


def test_the_areas_left_to_a_side_that_is_hiding_things_give_none_away():
    table = Table(TWO_TO_HIDE, stances=False)
    one, other = copy_game(Game(), table.game), copy_game(Game(), table.game)
    assert apply(one, table.action("choose a")) and apply(other, table.action("choose b"))
    assert seen(one, Side.OVERLORD) != seen(other, Side.OVERLORD)
    assert seen(one, Side.HEROES) == seen(other, Side.HEROES)
    assert position_hash(redrawn(one, Side.HEROES, 7)) == position_hash(redrawn(other, Side.HEROES, 7))


def test_keys_draw_every_hiding_place_every_top_card_and_other_dice():
    table = Table(GAMBLES, stances=False).do("choose d").do("choose c")  # the idol, then the charm
    table.force(3)
    game, draws = table.game, [redrawn(table.game, Side.HEROES, key).secrets for key in range(60)]
    assert {draw.hiding_places[table.index("map")] for draw in draws} == set(table.piece("map").suspects)
    assert {draw.hiding_places[table.index("charm")] for draw in draws} == {table.index("c", "areas")}
    assert {draw.deck[0] for draw in draws} == set(game.placed[Place.DECK])
    assert len({stream.key for draw in draws for stream in draw.dice}) == 3 * 60
    assert not any(draw.forced_count for draw in draws)


def test_two_orders_of_the_same_moves_give_one_hash():
    def after(*moves):
        table = Table('heroes = { conan = { area = "a" }, shevatas = { area = "a" } }')
        for move in moves:
            table.do(move)
        return position_hash(table.game)

    both = after("conan move b", "shevatas move b")
    assert both == after("shevatas move b", "conan move b")
    assert len({both, after(), after("conan move b"), after("shevatas move b")}) == 4


def nudges(record, path=""):
    """Change each field in turn, or the first member of an array, and change it back."""
    for name, (storage, _) in layout(type(record)).items():
        read, write = (lambda r=record, n=name: getattr(r, n)), (lambda v, r=record, n=name: setattr(r, n, v))
        while issubclass(storage, ctypes.Array):
            array, storage, at = read(), storage._type_, int(name == "tracks")  # track 0 stands for none
            read, write = (lambda a=array, n=at: a[n]), (lambda v, a=array, n=at: a.__setitem__(n, v))
        if issubclass(storage, Record):
            yield from nudges(read(), f"{path}{name}.")
        elif not issubclass(storage, ctypes._Pointer):
            old = read()
            write(old | only(99) if storage is Word else old - 1 if old else 1)
            yield path + name
            write(old)


def test_every_field_of_a_game_counts_in_the_hash_but_those_known_to_be_left_out():
    game = next(game for game in positions() if game.decision == Decision.REROLL)
    scenario = type(game.scenario).from_buffer_copy(game.scenario)
    game.scenario, scenario.modifier_count = scenario, 1
    game.placed[Place.HIDDEN] |= only(0)  # so that the first hiding place is in use
    game.face_down |= only(0)  # and the first value
    scenario.scope_count, scenario.track_count, scenario.tolls = 1, 1, True
    before = position_hash(game)
    left_out = {field for field in nudges(game) if position_hash(game) == before}
    no_part_of_a_position = {"recording", "culprit", "actions"}
    dice_to_come = {f"secrets.{field}" for field in ("dice.key", "dice.count", "mirrored", "forced_count", "forced")}
    derived = {"placed", "blockers", "marked", "terrain", "areas.pieces", "areas.sight", "areas.load"}
    derived |= {f"pieces.{field}" for field in ("skills", "bans", "movement", "encumbrance", "things", "abilities")}
    derived |= {"sides", "foes", "allies", "bystanders", "pieces.side", "trodden"}
    assert left_out == no_part_of_a_position | dice_to_come | derived


@entry
def _hash_of_a_draw(copy: Game, game: Game, side: int) -> int:
    determinize(observe(copy, game, side), side, 7)
    return position_hash(copy)


def test_compiled_code_gives_the_same_draws_and_hashes():
    for game in positions(1):
        assert _hash_of_a_draw(Game(), game, game.decider) == position_hash(redrawn(game, game.decider, 7))
