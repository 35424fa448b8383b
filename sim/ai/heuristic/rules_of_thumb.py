"""Which rule of thumb answers which decision: the whole of `seasoned`."""

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.item_values import choose_loot, choose_what_to_shed
from sim.ai.evaluation.turn_start import note_turn
from sim.ai.heuristic.counterattack import choose_counterattack
from sim.ai.heuristic.guard import choose_guard, choose_interception
from sim.ai.heuristic.heroes.actions import choose_hero_action
from sim.ai.heuristic.heroes.stances import choose_stance
from sim.ai.heuristic.heroes.stealth import choose_sneak
from sim.ai.heuristic.overlord.activation import choose_unit_action
from sim.ai.heuristic.overlord.tile_choice import choose_reinforcement, choose_tile
from sim.ai.heuristic.rerolls import choose_reroll
from sim.ai.heuristic.spells import choose_reaction
from sim.ai.heuristic.victims import choose_victim
from sim.ai.mind import Mind
from sim.ai.search.one_ply import choose_by_trying, is_reacting
from sim.engine.legality import users
from sim.engine.state.actions import PASS
from sim.engine.state.game import Decision, Game
from sim.jit.compile import address_of, entry


@entry
def rules_of_thumb(game: Game, mind: Mind) -> int:
    decision = game.decision
    mind.model = address_of(rules_of_thumb)
    note_turn(game, mind)
    if decision == Decision.REROLL:
        return choose_reroll(game, mind)
    if decision == Decision.UNIT_ACTION:
        return choose_unit_action(game, mind)
    if decision == Decision.HERO_ACTION:
        return choose_hero_action(game, mind)
    if is_reacting(game):
        spell = choose_reaction(game, mind, users(game))
        if spell != NOTHING_TO_DO:
            return spell
        return choose_guard(game, mind) if decision == Decision.GUARD else PASS
    if decision == Decision.STANCE:
        return choose_stance(game, mind)
    if decision == Decision.TILE:
        return choose_tile(game, mind)
    if decision == Decision.INTERCEPT:
        return choose_interception(game, mind)
    if decision == Decision.VICTIM:
        return choose_victim(game, mind)
    if decision == Decision.COUNTERATTACK:
        return choose_counterattack(game, mind)
    if decision == Decision.LOOT:
        return choose_loot(game, mind)
    if decision == Decision.SHED:
        return choose_what_to_shed(game, mind)
    if decision == Decision.REINFORCE:
        return choose_reinforcement(game, mind)
    if decision == Decision.SNEAK:
        return choose_sneak(game, mind)
    return choose_by_trying(game, mind)
