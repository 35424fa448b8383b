"""What a spell is worth that strengthens attacks, forbids them, or takes an enemy's turn away."""

from sim.ai.analysis.ability_profiles import AbilityProfile
from sim.ai.candidates import Means
from sim.ai.evaluation.combat_strength import gear_of, passive_defence
from sim.ai.evaluation.piece_values import horizon, piece_value, turns_left
from sim.ai.evaluation.threats import blunted, can_strike
from sim.ai.mind import Mind, mean_of
from sim.engine.legality import actors
from sim.engine.queries.board import sight
from sim.engine.queries.gems import exertion_limit, life, reserve, tired
from sim.engine.queries.stats import beside, enemies_of, is_hero, on_board, unit_of, upgraded_by
from sim.engine.rules.combat.defence import armor_against
from sim.engine.state.codes import Ban, Blow, Side, Space
from sim.engine.state.game import Decision, Game
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel

A_SUCCESS = 1.5  # added to an attack
AVERTED = 0.6  # of the blow of an enemy who is stopped: the Overlord can spend his gems on another
_MAY_ACT = 0.5  # the chance that a friend whose tile is not active still attacks in this turn
_A_HEROS_SHOT = 3.0  # successes
_A_LOST_GEM = 0.4  # that a hero who must turn Cautious cannot spend in that turn


@kernel
def _in_sight(game: Game, area: int, pieces: Bits) -> Bits:
    found = EMPTY
    for seen in sight(game, area):
        found |= game.areas[seen].pieces & pieces
    return found


@kernel
def upgrade_worth(game: Game, mind: Mind, means: Means, profile: AbilityProfile, hero: int) -> float:
    """Of a better die on each gem that a hero can still attack with."""
    if not is_hero(game, hero) or game.heroes[hero].cautious or game.active != Side.HEROES:
        return 0.0
    foes, unit = enemies_of(game, hero), unit_of(game, hero)
    if profile.space == Space.MELEE:
        foes &= beside(game, hero)
    else:
        foes = _in_sight(game, game.pieces[hero].area, foes) if gear_of(game, mind, hero).shooters else EMPTY
    needed = 0
    for foe in foes:
        needed += life(game, foe) + int(passive_defence(game, mind, foe))
    gems = means.gems - profile.price if hero == means.model else reserve(game, hero)
    room = exertion_limit(game, hero, profile.space) - game.heroes[hero].exerted[profile.space]
    die = unit.melee if profile.space == Space.MELEE else unit.ranged
    better = mean_of(game, mind, upgraded_by(die, 1)) - mean_of(game, mind, die)
    return A_SUCCESS * better * min(gems, room, needed)


@kernel
def empowering_worth(game: Game, mind: Mind, means: Means, profile: AbilityProfile, bearers: Bits) -> float:
    """Of more dice for the caster, and for those of his friends who stand with an enemy."""
    attacks = 1.0 if game.areas[means.area].pieces & enemies_of(game, means.model) else 0.0
    for friend in bearers & on_board(game) - only(means.model):
        if beside(game, friend) & enemies_of(game, friend):
            attacks += 1.0 if friend in actors(game) else 0.0 if is_hero(game, friend) else _MAY_ACT
    return A_SUCCESS * mean_of(game, mind, profile.pot) * attacks


@kernel
def _shots_at(game: Game, mind: Mind, target: int) -> float:
    """The successes that could be shot at a model in the enemy's next turn."""
    area, shots = game.pieces[target].area, 0.0
    for foe in enemies_of(game, target) & on_board(game):
        unit = game.scenario.pieces[foe].unit
        if area not in sight(game, game.pieces[foe].area):
            continue
        if is_hero(game, foe):
            shots += _A_HEROS_SHOT if gear_of(game, mind, foe).shooters else 0.0
        elif unit_of(game, foe).ranged:
            likelihood = mind.memory.likelihood[unit] if mind.side == Side.HEROES else _MAY_ACT
            shots += likelihood * mind.briefing.menace[unit]
    return shots


@kernel
def ward_worth(game: Game, mind: Mind, profile: AbilityProfile, target: int, reaction: bool) -> float:
    """Of forbidding attacks on a model: the blow under way, or else the shots to come."""
    wound, death = piece_value(game, mind, target)
    left, frame = life(game, target), top(game)
    if game.decision == Decision.GUARD:
        ban = Ban.BE_SHOT if frame.kind in (Blow.RANGED, Blow.WEB) else Ban.BE_STRUCK
        if frame.target != target or frame.kind >= Blow.SPELL or not profile.bans & ban:
            return 0.0
        wounds = float(frame.amount - armor_against(game, frame)) * (frame.actor in profile.against)
    elif reaction or not turns_left(game, 1 - mind.side):  # a reaction can wait for the blow
        return 0.0
    else:
        wounds = _shots_at(game, mind, target) * blunted(passive_defence(game, mind, target) / 2)
    return wound * min(wounds, left) + death * min(1.0, wounds / max(1, left)) ** 2


@kernel
def stalling_worth(game: Game, mind: Mind, target: int) -> float:
    """Of a hero's next turn, or of the next activation of a model's tile."""
    if not turns_left(game, 1 - mind.side):
        return 0.0
    if is_hero(game, target):
        gems = reserve(game, target) + min(2, tired(game, target))
        return (_A_LOST_GEM * gems + mind.weights.blocking) * (3 - 2 * horizon(game, Side.HEROES))
    unit, blows = game.scenario.pieces[target].unit, 0
    for model in unit_of(game, target).models & on_board(game):
        reached = NONE
        for hero in game.scenario.heroes & on_board(game):
            reached = hero if can_strike(game, mind, model, game.pieces[hero].area) else reached
        blows += reached != NONE
    return AVERTED * blows * mind.briefing.menace[unit] * mind.memory.likelihood[unit] * mind.weights.wound
