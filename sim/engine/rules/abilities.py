"""Casting a spell, using an item, or taking a scenario's action: who may, and what it costs."""

from sim.engine.queries.exertion import base_points, buyable_points, has_attack, is_barred
from sim.engine.queries.expressions import bind, holds, members, number
from sim.engine.queries.gems import purse_of, spendable
from sim.engine.queries.stats import can_change, friends_of, has, is_hero, modified, side_of
from sim.engine.queries.targets import is_out_of_bounds, is_protected
from sim.engine.rules.manipulation import attempt, can_manipulate, manipulate, may_attempt
from sim.engine.rules.spending import halt_activation, interrupt, pay_points, set_counter, spend, use_attack
from sim.engine.rules.stealth import reveal
from sim.engine.rules.triggers import count_use, fire, is_allowed, is_allowed_on, run_program
from sim.engine.state.actions import Act
from sim.engine.state.codes import Ban, Side, Skill, Space, Stat, Zone
from sim.engine.state.events import Happening
from sim.engine.state.game import Decision, Game
from sim.engine.state.limits import MAX_COUNT
from sim.engine.state.script import Aim, Bindings, Price, Slot, Trigger
from sim.engine.state.stack import note
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.compile import kernel
from sim.jit.records import scratch


@kernel
def _source(game: Game, model: int, index: int) -> int:
    """The thing that gives a model an ability, or NONE."""
    for thing in game.pieces[model].things:
        if index in game.scenario.pieces[thing].abilities:
            return thing
    return NONE


@kernel
def occasion(game: Game, model: int, index: int, target: int, bindings: Bindings) -> Bindings:
    bind(bindings, model, target, _source(game, model, index), game.pieces[model].area, NONE, 0)
    return bindings


@kernel
def is_acting(game: Game, model: int) -> bool:
    """Whether it is the model's own time to act, rather than a moment for reactions only."""
    if game.decision == Decision.HERO_ACTION:
        return is_hero(game, model) and not game.heroes[model].cautious
    return game.decision == Decision.UNIT_ACTION


@kernel
def _takes_attack(game: Game, model: int, index: int) -> bool:
    ability = game.scenario.abilities[index]
    instead = game.scenario.options.spell_is_attack and ability.spell and not ability.reaction
    return ability.price == Price.ATTACK or (instead and not is_hero(game, model))


@kernel
def is_ready(game: Game, model: int, index: int) -> bool:
    """Whether a model may use an ability now, price and target aside."""
    if index not in game.pieces[model].abilities:
        return False
    ability = game.scenario.abilities[index]
    if not (ability.reaction or is_acting(game, model)):
        return False
    if ability.spell and (not has(game, model, Skill.SPELL_CASTER) or is_barred(game, model, Ban.CAST)):
        return False
    if _takes_attack(game, model, index) and not has_attack(game, model):
        return False
    return is_allowed(game, ability.allowance, game.ability_usage[index], model)


@kernel
def ability_targets(game: Game, model: int, index: int) -> Bits:
    ability = game.scenario.abilities[index]
    targets = members(game, ability.targets, occasion(game, model, index, NONE, scratch(Bindings)))
    if not ability.hostile or (ability.aim == Aim.AREA and not game.unseen):
        return targets
    allowed = EMPTY
    for target in targets:
        if ability.aim == Aim.PIECE:
            barred = is_out_of_bounds(game, model, target)
            if index in game.scenario.harmful:
                barred = barred or is_protected(game, target)
            elif ability.spell and target in friends_of(game, model):  # one that may be cast on either side
                barred = False
        else:  # not at heroes whom he cannot see, unless a visible one is there too (STEALTH-22)
            heroes = game.areas[target].pieces & game.scenario.heroes
            barred = bool(heroes) and not heroes - game.unseen and side_of(game, model) == Side.OVERLORD
        allowed |= EMPTY if barred else only(target)
    return allowed


@kernel
def gems_on_card(game: Game, index: int) -> int:
    usage = game.ability_usage[index]
    return usage.gems if usage.turn == game.turn else 0


@kernel
def spell_tax(game: Game, model: int, index: int) -> int:
    return modified(game, model, Stat.SPELL_TAX, 0) if game.scenario.abilities[index].spell else 0


@kernel
def _pool(game: Game, model: int, index: int) -> int:
    """The counter that pays first for a model's spell, or NONE."""
    pooled = can_change(game, Stat.SPELL_GEMS) and game.scenario.abilities[index].spell
    return modified(game, model, Stat.SPELL_GEMS, NONE) if pooled else NONE


@kernel
def pooled_gems(game: Game, model: int, index: int) -> int:
    pool = _pool(game, model, index)
    return 0 if pool == NONE else max(0, game.counters[pool])


@kernel
def price_of(game: Game, model: int, index: int, target: int) -> int:
    """Gems, movement points or a difficulty, as the ability is priced."""
    bindings = occasion(game, model, index, target, scratch(Bindings))
    return max(0, number(game, game.scenario.abilities[index].amount, bindings))


@kernel
def most_payable(game: Game, model: int, index: int) -> int:
    """Toward an ability's `amount`. Below 0 if the rest of its price cannot be paid."""
    ability = game.scenario.abilities[index]
    if ability.price == Price.SIMPLE or ability.price == Price.COMPLEX:
        return MAX_COUNT if is_hero(game, model) and can_manipulate(game, model, 1) else -1
    if ability.price == Price.ATTACK:
        return MAX_COUNT if not is_hero(game, model) or spendable(game, model, Space.MELEE) > 0 else -1
    if ability.price == Price.MOVEMENT:
        return base_points(game, model) + buyable_points(game, model)
    gems = spendable(game, purse_of(game, model), Space.SPELL) - spell_tax(game, model, index)
    gems += pooled_gems(game, model, index) if gems >= 0 else 0
    return min(gems, ability.limit - gems_on_card(game, index)) if ability.limit else gems


@kernel
def left_over(game: Game, index: int, bindings: Bindings, payable: int) -> int:
    """Of what is payable, after a use on this occasion. Below 0 if there can be none."""
    ability = game.scenario.abilities[index]
    left = payable - max(0, number(game, ability.amount, bindings))
    allowed = left >= 0 and is_allowed_on(game, ability.allowance, game.ability_usage[index], bindings)
    return left if allowed and holds(game, ability.condition, bindings) else -1


@kernel
def may_use(game: Game, model: int, index: int, target: int, gems: int, tool: int) -> bool:
    if not is_ready(game, model, index):
        return False
    ability = game.scenario.abilities[index]
    if not (target == NONE if ability.aim == Aim.NOTHING else target in ability_targets(game, model, index)):
        return False
    bindings = occasion(game, model, index, target, scratch(Bindings))
    left = left_over(game, index, bindings, most_payable(game, model, index))
    if ability.price == Price.COMPLEX:
        return left >= 0 and may_attempt(game, model, gems, tool)
    return gems <= left and (gems == 0 or ability.or_more) and tool == NONE


@kernel
def _pay(game: Game, model: int, index: int, amount: int) -> None:
    ability, purse = game.scenario.abilities[index], purse_of(game, model)
    if ability.price == Price.SIMPLE:
        manipulate(game, model, 1)
    elif ability.price == Price.MOVEMENT:
        pay_points(game, model, amount)
    elif ability.price == Price.ATTACK and is_hero(game, model):
        spend(game, model, Space.MELEE, 1)
    elif ability.price == Price.GEMS:
        pool, pooled = _pool(game, model, index), min(amount, pooled_gems(game, model, index))
        if pooled:
            set_counter(game, pool, game.counters[pool] - pooled)
        spend(game, purse, Space.SPELL if ability.spell else Space.OTHER, amount - pooled)
        spend(game, purse, Space.SPELL, spell_tax(game, model, index), Zone.FATIGUE)
        if is_acting(game, model):
            interrupt(game, model)
    if _takes_attack(game, model, index):
        use_attack(game, model)
    if index in game.scenario.harmful and ability.spell:
        reveal(game, model)
        if not ability.reaction:
            halt_activation(game)


@kernel
def use(game: Game, model: int, index: int, target: int, gems: int, tool: int) -> None:
    ability = game.scenario.abilities[index]
    bindings = occasion(game, model, index, target, scratch(Bindings))
    amount = price_of(game, model, index, target)
    note(game, Happening.USES, model, target, index)
    if ability.price == Price.COMPLEX:
        note(game, Happening.TRIES, model, NONE, index, gems)
        attempt(game, Act.USE, model, target, index, gems, tool, amount).bindings = bindings
        return
    if ability.or_more:
        amount += gems
        bindings.slots[Slot.AMOUNT] = amount
    if ability.aim != Aim.NOTHING:
        game.seers -= only(model)
    on_card = amount if ability.price == Price.GEMS else 0
    count_use(game, ability.allowance, game.ability_usage[index], bindings, on_card)
    _pay(game, model, index, amount)
    fire(game, Trigger.USES, model, target, _source(game, model, index), game.pieces[model].area, NONE, index)
    run_program(game, ability.program, bindings)
