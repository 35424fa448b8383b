"""Who is who, and each piece's skills, bans and numbers after encumbrance and modifiers. Rules read them only here."""

from sim.dice.constants import UNARMED_PENALTY
from sim.engine.state.codes import Place, Side, Space, Stat
from sim.engine.state.game import Game
from sim.engine.state.limits import MAX_DICE
from sim.engine.state.pots import ARROW, OVERFULL, POT_BITS, POT_MASK, RED
from sim.engine.state.scenario import Card, Unit
from sim.engine.state.script import ABSENT, Facet, Modifier
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel

_REDS = POT_MASK * (RED + RED * ARROW)  # a pot's red dice, and their arrows


@kernel
def is_hero(game: Game, piece: int) -> bool:
    return piece < game.scenario.hero_count


@kernel
def side_of(game: Game, piece: int) -> int:
    return game.pieces[piece].side


@kernel
def unit_of(game: Game, model: int) -> Unit:
    return game.scenario.units[game.scenario.pieces[model].unit]


@kernel
def card_of(game: Game, thing: int) -> Card:
    return game.scenario.pieces[thing].card


@kernel
def on_board(game: Game) -> Bits:
    return game.placed[Place.BOARD]


@kernel
def friends_of(game: Game, piece: int) -> Bits:
    """The other models of its side, wherever they are."""
    return game.sides[side_of(game, piece)] - only(piece)


@kernel
def enemies_of(game: Game, piece: int) -> Bits:
    side = side_of(game, piece)
    return EMPTY if side == Side.NEITHER else game.sides[1 - side]


@kernel
def beside(game: Game, piece: int) -> Bits:
    """The other pieces in its area."""
    area = game.pieces[piece].area
    return EMPTY if area == NONE else game.areas[area].pieces - only(piece)


@kernel
def has(game: Game, piece: int, skills: int) -> bool:
    return game.pieces[piece].skills & skills != 0


@kernel
def having(game: Game, pieces: Bits, skills: int) -> Bits:
    found = EMPTY
    if game.scenario.skills_in_play & skills:
        for piece in pieces:
            if has(game, piece, skills):
                found |= only(piece)
    return found


@kernel
def faces(game: Game, piece: int, skills: int) -> bool:
    """Whether an enemy in its area has one of these skills."""
    if not game.scenario.skills_in_play & skills:
        return False
    return bool(having(game, beside(game, piece) & enemies_of(game, piece) - game.unseen, skills))


@kernel
def is_banned(game: Game, piece: int, ban: int) -> bool:
    return game.pieces[piece].bans & ban != 0


@kernel
def _covers(game: Game, modifier: Modifier, facet: int, member: int) -> bool:
    return modifier.narrowing[facet] == ABSENT or member in game.scopes[modifier.scope].facets[facet]


@kernel
def _concerns(game: Game, modifier: Modifier, thing: int, other: int) -> bool:
    """`other` is an opponent, or the ally that a leader would pay for."""
    if not modifier.narrowed:
        return True
    with_other = _covers(game, modifier, Facet.OTHER, other) and _covers(game, modifier, Facet.ALLY, other)
    return with_other and _covers(game, modifier, Facet.THING, thing)


@kernel
def _concerns_way(game: Game, modifier: Modifier, origin: int, to: int) -> bool:
    return _covers(game, modifier, Facet.FROM, origin) and _covers(game, modifier, Facet.INTO, to)


@kernel
def is_banned_against(game: Game, piece: int, ban: int, thing: int, other: int) -> bool:
    banned = is_banned(game, piece, ban)
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if (modifier.bans | modifier.lifts) & ban and _concerns(game, modifier, thing, other):
            if modifier.lifts & ban:
                return False
            banned = True
    return banned


@kernel
def is_kept_from(game: Game, model: int, ban: int, origin: int, to: int) -> bool:
    """Whether a ban that names areas lies on this way. Either end may be NONE."""
    banned = False
    for index in game.pieces[model].modifiers:
        modifier = game.scenario.modifiers[index]
        if (modifier.bans | modifier.lifts) & ban and _concerns_way(game, modifier, origin, to):
            if modifier.lifts & ban:
                return False
            banned = banned or modifier.narrowed
    return banned


@kernel
def has_right(game: Game, piece: int, right: int, thing: int = NONE, other: int = NONE) -> bool:
    for index in game.pieces[piece].modifiers if game.scenario.rights_in_play & right else EMPTY:
        modifier = game.scenario.modifiers[index]
        if modifier.rights & right and _concerns(game, modifier, thing, other):
            return True
    return False


@kernel
def can_change(game: Game, stat: int) -> bool:
    return game.scenario.stats_in_play >> stat & 1 != 0


@kernel
def amount_for(game: Game, modifier: Modifier, piece: int) -> int:
    return game.tracks[modifier.track][piece] if modifier.track else modifier.amount


@kernel
def _pot_for(game: Game, modifier: Modifier, piece: int) -> int:
    return multiplied(modifier.pot, game.tracks[modifier.track][piece]) if modifier.track else modifier.pot


@kernel
def multiplied(pot: int, times: int) -> int:
    return pot * max(0, min(times, MAX_DICE + 1))  # one too many, for the roll to notice


@kernel
def modified(
    game: Game, piece: int, stat: int, printed: int, weapon: int = NONE, opponent: int = NONE, blow: int = 0
) -> int:
    change = 0
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if modifier.stat != stat or (modifier.blows and not modifier.blows >> blow & 1):
            continue
        if _concerns(game, modifier, weapon, opponent):
            if modifier.replaces:
                printed = amount_for(game, modifier, piece)
            else:
                change += amount_for(game, modifier, piece)
    return max(0, printed + change)


@kernel
def bonus(game: Game, piece: int, stat: int, weapon: int = NONE, opponent: int = NONE) -> int:
    """Successes added to a roll, or taken from it."""
    change = 0
    for index in game.pieces[piece].modifiers if can_change(game, stat) else EMPTY:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and _concerns(game, modifier, weapon, opponent):
            change += amount_for(game, modifier, piece)
    return change


@kernel
def change_on_way(game: Game, model: int, stat: int, origin: int, to: int, over: int = NONE) -> int:
    change = 0
    for index in game.pieces[model].modifiers:
        modifier = game.scenario.modifiers[index]
        on_way = modifier.stat == stat and _concerns_way(game, modifier, origin, to)
        if on_way and _covers(game, modifier, Facet.OVER, over):
            change += amount_for(game, modifier, model)
    return change


@kernel
def own_dice(game: Game, model: int, stat: int, weapon: int = NONE, opponent: int = NONE) -> int:
    """For Stat.MELEE or Stat.RANGED: a tile's pot, or a hero's die for each gem."""
    pot = unit_of(game, model).melee if stat == Stat.MELEE else unit_of(game, model).ranged
    for index in game.pieces[model].modifiers if can_change(game, stat) else EMPTY:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and modifier.replaces and _concerns(game, modifier, weapon, opponent):
            pot = _pot_for(game, modifier, model)
    return upgraded(game, model, Space.MELEE if stat == Stat.MELEE else Space.RANGED, pot)


@kernel
def bonus_dice(game: Game, piece: int, stat: int, weapon: int = NONE, opponent: int = NONE) -> int:
    pot = 0
    for index in game.pieces[piece].modifiers:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and not modifier.replaces and _concerns(game, modifier, weapon, opponent):
            pot += 0 if pot & OVERFULL else _pot_for(game, modifier, piece)
    return pot


@kernel
def change_on(game: Game, piece: int, stat: int, space: int) -> int:
    """What modifiers add to a figure of one action space."""
    change = 0
    for index in game.pieces[piece].modifiers if can_change(game, stat) else EMPTY:
        modifier = game.scenario.modifiers[index]
        if modifier.stat == stat and modifier.space == space:
            change += amount_for(game, modifier, piece)
    return change


@kernel
def upgraded_by(pot: int, colours: int) -> int:
    """The dice keep their arrows, and red is the best there is."""
    for _ in range(colours):
        pot = (pot & _REDS) + ((pot & ~_REDS) << POT_BITS)
    return pot


@kernel
def upgraded(game: Game, model: int, space: int, pot: int) -> int:
    """The dice printed for a space, after modifiers."""
    return upgraded_by(pot, change_on(game, model, Stat.UPGRADE, space))


@kernel
def lock_difficulty(game: Game, lock: int) -> int:
    printed = card_of(game, lock).difficulty
    return max(1, modified(game, lock, Stat.DIFFICULTY, printed)) if printed else 0


@kernel
def river_tiles(game: Game) -> Bits:
    tiles = EMPTY
    for slot in range(game.river_length):
        tiles |= only(game.river[slot])
    return tiles


@kernel
def live_tiles(game: Game) -> Bits:
    return river_tiles(game) - game.dead_tiles


@kernel
def load_on_skills(game: Game, hero: int, encumbrance: int) -> int:
    """What an encumbrance counts for, against the levels at which a hero loses his skills."""
    return encumbrance - bonus(game, hero, Stat.SKILLS_LOST_LATER)


@kernel
def unarmed_penalty(game: Game, hero: int, weapon: int) -> int:
    return modified(game, hero, Stat.UNARMED_PENALTY, UNARMED_PENALTY) if weapon == NONE else 0
