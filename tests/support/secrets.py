"""A scenario full of secrets, and games that differ only in them."""

from itertools import permutations

from sim.engine.state.codes import Place
from sim.engine.state.game import Game
from sim.jit.records import copy_into

# Each side hides something, chance hides more, and both have abilities that are judged by trying them.
GAMBLES = """
rounds = 4
exits = "a"
heroes.hero = { items = ["sword"], skills = ["spell-caster"], spells = ["dowsing"] }
units.ogre = { life = 4, areas = ["d"], skills = ["spell-caster"], spells = ["hex"] }
overlord.recovery = 4
chests = { areas = ["a", "b"], contents = ["life-potion", "halberd", "empty-chest", "chain-mail"] }
things = { idol = { encumbrance = 1, hidden_among = ["b", "c", "d"] }, map.encumbrance = 0, charm.encumbrance = 0 }
secrets.map = { things = "map", among = ["a", "b", "c"], by = "chance", search = "simple" }
secrets.charm = { things = "charm", among = ["b", "c", "d"], by = "heroes", searchers = "units" }
event.choices.hunt.do = [
  { choose_area = ["b", "c", "d"], as = "spot" },
  { search = "charm", in = "spot", as = "finds" },
  { if = { counter = "finds", at_least = 1 }, hurt = "hero", damage = 3 },
]
event.choices.rocks.do = { hurt = "hero", dice = "1Y" }
victory.heroes.carried_out = "idol"

[spells.dowsing]
cost = 1
limit = 1
do = [{ roll = "1O", as = "luck" }, { if = { counter = "luck", at_least = 2 }, decrease = "recovery", by = 2 }]

[spells.hex]
cost = 1
limit = 1
do = [{ roll = "1O", as = "luck" }, { if = { counter = "luck", at_least = 2 }, put = "hero", in = "d" }]
"""

# Face-down values that chance deals, that the Overlord deals and that the heroes pick, read by steps and by a victory.
BLUFFS = """
rounds = 3
heroes.hero.items = ["sword"]
units.ogre = { life = 4, areas = ["d"] }
overlord.recovery = 4
things = { bag = { areas = ["a", "a", "b"], encumbrance = 0 }, urn.areas = ["a", "b"] }
face_down.loot = { on = "bag", values = [0, 1, 2, 3], by = "overlord" }
face_down.trap = { on = "urn", values = ["dust", "gas"] }
face_down.plot = { values = [1, 2], by = "heroes" }
actions.ask = { price = "simple", times = 2, do = { rule_out = "bag", by = "overlord" } }
event.choices.left.do = { if = { secret_value = "plot", equals = 1 }, hurt = "hero", damage = 3 }
event.choices.right.do = { if = { secret_value = "plot", equals = 2 }, hurt = "hero", damage = 3 }
victory.heroes = { secret_value.held_by = "hero", at_least = 6 }

[actions.smash]
price = "simple"
target = { is = "urn", in = "here" }
do = [
  { if = { secret_value = "target", equals = "gas" }, then = { hurt = "actor", damage = 2 }, else = { kill = "ogre" } },
  { discard = "target" },
]
"""


def with_other_secrets(game, side, lots):
    """The same game for all that a side knows. Written apart from `determinize`."""
    twin = Game()
    copy_into(twin, game)
    secrets, things = twin.secrets, len(game.scenario.things)
    for stream in secrets.dice:
        stream.key = lots.getrandbits(63)
    secrets.deck[:things] = lots.sample(secrets.deck[:things], things)
    for thing in game.placed[Place.HIDDEN]:
        if game.pieces[thing].known_to != side:
            secrets.hiding_places[thing] = lots.choice(list(game.pieces[thing].suspects))
    for deal in game.scenario.deals[: game.scenario.deal_count]:
        unknown = list(deal.pieces & game.face_down - game.seen_by[side])
        pile = [value for value in deal.values for _ in range(deal.copies[value])]
        for piece in deal.pieces & (game.face_up | game.face_down & game.seen_by[side]):
            pile.remove(secrets.faces[piece])
        deals = [each for each in permutations(pile, len(unknown)) if _agrees(game, unknown, each)]
        for piece, value in zip(unknown, lots.choice(deals), strict=True):
            secrets.faces[piece] = value
    return twin


def _agrees(game, pieces, values):
    return all(value in game.candidates[piece] for piece, value in zip(pieces, values, strict=True))
