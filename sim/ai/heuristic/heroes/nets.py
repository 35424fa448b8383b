"""A hero's Web Projection, which a net lends him: it keeps away an enemy who would come and strike."""

from sim.ai.analysis.odds import chance_of
from sim.ai.candidates import Candidate, Means, consider
from sim.ai.evaluation.threats import can_strike
from sim.ai.mind import Mind, odds_of
from sim.engine.queries.stats import beside, enemies_of, on_board, unit_of
from sim.engine.queries.targets import may_web
from sim.engine.rules.combat.attacks import WEB_DICE, shooting_hindering
from sim.engine.rules.combat.defence import fixed_armor
from sim.engine.state.actions import Act, action
from sim.engine.state.codes import Blow
from sim.engine.state.game import Game
from sim.jit.bits import NONE
from sim.jit.compile import kernel


@kernel
def _is_coming(game: Game, mind: Mind, model: int) -> bool:
    """Whether it could strike a hero, but only after a move."""
    if game.pieces[model].webbed or unit_of(game, model).ranged or beside(game, model) & enemies_of(game, model):
        return False
    threatens = False
    for hero in game.scenario.heroes & on_board(game):
        threatens |= can_strike(game, mind, model, game.pieces[hero].area)
    return threatens


@kernel
def consider_web(game: Game, mind: Mind, means: Means, candidate: Candidate) -> None:
    hero = means.model
    for target in enemies_of(game, hero) & on_board(game):
        if may_web(game, hero, target) and _is_coming(game, mind, target):
            unit = game.scenario.pieces[target].unit
            blow = mind.briefing.menace[unit] * mind.memory.likelihood[unit] * mind.weights.wound
            floor = fixed_armor(game, target, Blow.WEB, NONE, hero) + shooting_hindering(game, hero, means.area)
            chance = chance_of(odds_of(game, mind, WEB_DICE), floor + 1)
            consider(candidate, means, action(Act.WEB, hero, target), 1, chance * blow)
