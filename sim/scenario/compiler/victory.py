"""Victory conditions, the words for each ending, and the sides' plans."""

from __future__ import annotations

from sim.engine.state.codes import Ending, Side
from sim.engine.state.limits import MAX_VICTORIES
from sim.jit.bits import Bits
from sim.messages import Message
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.endings import called, reason_for
from sim.scenario.compiler.scripts.algebra import Expr
from sim.scenario.compiler.scripts.conditions import all_dead, condition
from sim.scenario.compiler.scripts.emitting import ending
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import fixed_areas, fixed_pieces, pieces
from sim.scenario.language.phrases import Condition
from sim.scenario.models.scenario import GOALS, Goal
from sim.scenario.names import Named
from sim.scenario.plans import Plans, PlanStep
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

ENDINGS = {
    Ending.TIME_OUT: Named("time-out", "Time ran out", "Temps écoulé"),
    Ending.HEROES_DEAD: Named("heroes-dead", "All heroes dead", "Tous les héros sont morts"),
    Ending.ROUND_CAP: Named("round-cap", "Still going after the last round simulated", "Partie interminable"),
    Ending.STALLED: Named("stalled", "A side never ended its turn", "Un camp ne finit pas son tour"),
    Ending.RULE_LOOP: Named("rule-loop", "A rule loops", "Une règle boucle"),
    Ending.TOO_DEEP: Named("too-deep", "Rules set each other off too deeply", "Trop de règles en chaîne"),
}


def compile_victory(build: Build) -> None:
    victory = build.model.victory
    build.record.time_out = Side.HEROES if victory.survive is not None else SIDES[victory.time_out]
    if build.model.rounds is None and victory.survive is not None:
        hint = Message(
            'Add rounds = ... at the top of the file or, to play with no limit, write overlord = { dead = "..." }.'
        )
        build.refuse(("victory", "survive"), Message("surviving needs a last round"), hint)
    for word in ("heroes", "overlord"):
        scope = Scope(build, Named("victory", "Victory"), SIDES[word], referee=True)
        for at, way in _ways(("victory", word), getattr(victory, word)):
            _add(build, at, SIDES[word], condition(scope, at, way), way.reason or reason_for(build, way, word))
    if victory.survive is not None:
        scope, at = Scope(build, Named("victory", "Victory")), ("victory", "survive")
        lost = all_dead(scope, pieces(scope, at, victory.survive))
        if not (isinstance(victory.survive, str) and fold(victory.survive) == "heroes"):  # that is a rule of the game
            _add(build, at, Side.OVERLORD, lost, f"{called(build, victory.survive)} dead")


def _ways(at: KeyPath, given: Condition | None) -> list[tuple[KeyPath, Condition]]:
    """Each branch of an `any` is an ending of its own."""
    if given is not None and given.any and given.model_fields_set == {"any"}:
        return [way for number, branch in enumerate(given.any) for way in _ways((*at, "any", number), branch)]
    return [] if given is None else [(at, given)]


def _add(build: Build, at: KeyPath, side: Side, truth: Expr, reason: str) -> None:
    record = build.record
    if record.victory_count == MAX_VICTORIES:
        build.too_many(at, MAX_VICTORIES, Message("ways to win"))
    victory = record.victories[record.victory_count]
    record.victory_count += 1
    victory.side, victory.condition, victory.ending = side, build.emit(at, truth), ending(build, at, reason)


def compile_plans(build: Build) -> Plans:
    plan = build.model.plan
    return {
        SIDES[word]: tuple(
            _plan_step(build, ("plan", word, number), SIDES[word], goal)
            for number, goal in enumerate(getattr(plan, word) if plan else [])
        )
        for word in ("heroes", "overlord")
    }


def _plan_step(build: Build, at: KeyPath, side: Side, goal: Goal) -> PlanStep:
    scope, kind = Scope(build, Named("plan", "Plan")), goal.stated(*GOALS)[0]
    given, path = getattr(goal, kind), (*at, kind)
    if kind == "act":
        targets = Bits.of(build.look_up(path, given, build.abilities, Message("action")) or [])
    else:
        targets = (fixed_areas if kind == "reach" else fixed_pieces)(scope, path, given)
    if kind in ("take", "open", "search") and targets - build.groups["things"]:
        build.refuse(path, Message("{kind} is for things, not for models", kind=kind))
    ours = build.groups["units"] if side == Side.OVERLORD else build.groups["heroes"] | build.groups["allies"]
    who = ours if goal.who is None else fixed_pieces(scope, (*at, "who"), goal.who)
    if who - ours:
        build.refuse((*at, "who"), Message("a side's plan is for its own models"))
    return PlanStep(kind, targets, who, at)
