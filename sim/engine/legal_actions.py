"""The legal actions: every candidate meets the checks of `permits`, but for those that are known to hold."""

from typing import Annotated

from sim.engine.legality import actors, may_act, permits, users
from sim.engine.queries.board import border, crossing_cost, has_room, move_hindering, neighbours, pieces_in, sight_of
from sim.engine.queries.exertion import has_attack, is_held, points_available
from sim.engine.queries.gems import leaders_of, reserve, spendable
from sim.engine.queries.stats import beside, can_change, card_of, has, is_banned, is_hero, unit_of
from sim.engine.queries.targets import foes_of, is_in_melee_range, melee_extras, melee_weapons
from sim.engine.rules.abilities import ability_targets, is_ready, left_over, most_payable, occasion
from sim.engine.rules.activation import may_activate_tile
from sim.engine.rules.combat.defence import may_guard, parrying_cards, protectors
from sim.engine.rules.combat.rolls import may_reroll, paid_rerolls
from sim.engine.rules.manipulation import gems_for_lock, may_drop, tools, within_grasp
from sim.engine.rules.movement import WRECKING_COST, step_price, ways_out
from sim.engine.rules.reinforcements import entry_areas, recruits
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import Ban, Edge, Skill, Space, Stat, Tag
from sim.engine.state.game import OVERLORD_PURSE, Decision, Frame, Game, Reroll
from sim.engine.state.limits import MAX_GEMS, MAX_OPTIONS
from sim.engine.state.script import Aim, Bindings, Price, Slot
from sim.engine.state.stack import top
from sim.jit.bits import EMPTY, NONE, Bits, first, only
from sim.jit.compile import kernel
from sim.jit.records import BY_ADDRESS, Array, Long, Record, scratch

SEVERAL = -1


class Legal(Record):
    """The legal actions at a decision: the first MAX_OPTIONS of them, should there be more."""

    count: int
    actions: Annotated[Array[Long], MAX_OPTIONS]


class Offers(Record):
    """A search for legal actions. Without `keeps` it has no list, and stops at the second."""

    count: int
    last: Long
    keeps: bool
    acting: bool  # the candidates are for `may_act`
    kept: Annotated[Legal, BY_ADDRESS]


@kernel
def _has_enough(offers: Offers) -> bool:
    return offers.count >= (MAX_OPTIONS if offers.keeps else 2)


@kernel
def _accept(offers: Offers, move: int) -> None:
    if not _has_enough(offers):
        if offers.keeps:
            offers.kept.actions[offers.count] = move
        offers.count += 1
        offers.last = move


@kernel
def _is_legal(game: Game, offers: Offers, move: int) -> bool:
    return not _has_enough(offers) and (may_act(game, move) if offers.acting else permits(game, move))


@kernel
def _offer(game: Game, offers: Offers, move: int) -> None:
    if _is_legal(game, offers, move):
        _accept(offers, move)


@kernel
def _accept_with(offers: Offers, kind: int, actor: int, target: int, item: int, gems: int, extras: Bits) -> None:
    """With each number of gems up to `gems`, and each of these extras or none."""
    for amount in range(min(1, gems), min(gems, NONE) + 1):
        _accept(offers, action(kind, actor, target, item, amount))
        for extra in extras:
            _accept(offers, action(kind, actor, target, item, amount, extra))


@kernel
def _offer_with(
    game: Game, offers: Offers, kind: int, actor: int, target: int, item: int, gems: int, extras: Bits
) -> None:
    """As `_accept_with`, checking each."""
    for amount in range(min(1, gems), min(gems, NONE) + 1):
        _offer(game, offers, action(kind, actor, target, item, amount))
        for extra in extras:
            _offer(game, offers, action(kind, actor, target, item, amount, extra))


@kernel
def _offer_moves(game: Game, offers: Offers, model: int) -> None:
    points, here = points_available(game, model), game.pieces[model].area
    if points == 0 and not game.pieces[model].webbed:
        return
    spare = points - move_hindering(game, model, here)
    for to in EMPTY if is_held(game, model) else ways_out(game, here):
        if step_price(game, model, here, to) <= spare:
            if offers.acting and has_room(game, model, to):
                _accept(offers, action(Act.MOVE, model, to))
            else:
                _offer(game, offers, action(Act.MOVE, model, to))
        if has(game, model, Skill.WALL_WRECKER) and spare >= WRECKING_COST:
            _offer(game, offers, action(Act.WRECK, model, to))
        if to in game.scenario.areas[here].gaps:
            _offer(game, offers, action(Act.LEAP, model, to))
        if _has_enough(offers):
            return
    if here in game.tags[Tag.EXITS]:
        _offer(game, offers, action(Act.FLEE, model))
    if game.pieces[model].webbed:
        _offer(game, offers, action(Act.BREAK_WEB, model))


@kernel
def _offer_attack(
    game: Game, offers: Offers, kind: int, model: int, target: int, weapon: int, gems: int, extras: Bits
) -> None:
    """One check does for any gems that can be spent, and for any of these extras."""
    if _is_legal(game, offers, action(kind, model, target, weapon, min(1, gems))):
        _accept_with(offers, kind, model, target, weapon, gems, extras)


@kernel
def _offer_melee(game: Game, offers: Offers, model: int, target: int, weapon: int, gems: int) -> None:
    extras = melee_extras(game, model, weapon)
    _offer_attack(game, offers, Act.MELEE, model, target, weapon, gems, extras)
    if has(game, model, Skill.PRECISION_STRIKE):
        _offer_attack(game, offers, Act.PRECISION_STRIKE, model, target, weapon, gems, extras)


@kernel
def _offer_attacks(game: Game, offers: Offers, model: int) -> None:
    hero, webs, shooters = is_hero(game, model), has(game, model, Skill.WEB_PROJECTION), EMPTY
    blows, shots = (spendable(game, model, Space.MELEE), spendable(game, model, Space.RANGED)) if hero else (0, 0)
    for thing in game.pieces[model].things:
        shooters |= only(thing if card_of(game, thing).ranged else NONE)
    shoots = (unit_of(game, model).ranged or can_change(game, Stat.RANGED)) and (bool(shooters) or not hero)
    near = pieces_in(game, neighbours(game, game.pieces[model].area) | only(game.pieces[model].area))
    near = near if blows or not hero else EMPTY
    seen = pieces_in(game, sight_of(game, model)) if (shoots or webs) and (shots or not hero) else EMPTY
    for target in foes_of(game, model) & (near | seen):
        if target in near and is_in_melee_range(game, model, target):
            _offer_melee(game, offers, model, target, NONE, blows)
            for weapon in melee_weapons(game, model):
                _offer_melee(game, offers, model, target, weapon, blows)
        if target in seen:
            if webs:
                _offer(game, offers, action(Act.WEB, model, target))
            if not hero:
                _offer(game, offers, action(Act.RANGED, model, target))
            for weapon in shooters:
                _offer_attack(game, offers, Act.RANGED, model, target, weapon, shots, EMPTY)
        if _has_enough(offers):
            return


@kernel
def _offer_throws(game: Game, offers: Offers, hero: int, thing: int, gems: int) -> None:
    """Most of a hero's legal actions are these, and one check does for all of them."""
    areas, aids = sight_of(game, hero) - only(game.pieces[hero].area), tools(game, hero) - only(thing)
    for to in areas if areas and may_act(game, action(Act.THROW, hero, first(areas), thing, 1)) else EMPTY:
        _accept_with(offers, Act.THROW, hero, to, thing, gems, aids)


@kernel
def _offer_manipulations(game: Game, offers: Offers, hero: int) -> None:
    carried, gems = game.pieces[hero].things, spendable(game, hero, Space.MANIPULATION)
    for thing in carried:
        _offer(game, offers, action(Act.DROP, hero, item=thing))
    if _has_enough(offers):
        return
    for thing in carried:
        for other in beside(game, hero) & game.scenario.heroes:
            _offer(game, offers, action(Act.GIVE, hero, other, thing))
        _offer_throws(game, offers, hero, thing, gems)
    for thing in within_grasp(game, hero) | carried:
        _offer(game, offers, action(Act.PICK_UP, hero, item=thing))
        if card_of(game, thing).difficulty or card_of(game, thing).keys:
            _offer_with(game, offers, Act.OPEN, hero, thing, NONE, gems_for_lock(game, hero), EMPTY)
            for tool in carried:
                _offer_with(game, offers, Act.OPEN, hero, thing, tool, gems_for_lock(game, hero), EMPTY)
    for ally in game.allies:
        _offer(game, offers, action(Act.COMMAND, hero, ally))
    if game.scenario.options.stealth:
        _offer_with(game, offers, Act.HIDE, hero, NONE, NONE, gems, EMPTY)
        _offer(game, offers, action(Act.CLEAR_BODY, hero))


@kernel
def _offer_uses(game: Game, offers: Offers, model: int, index: int, payable: int) -> None:
    ability, bindings = game.scenario.abilities[index], occasion(game, model, index, NONE, scratch(Bindings))
    rolls = ability.price == Price.COMPLEX
    gems, aids = (spendable(game, model, Space.MANIPULATION), tools(game, model)) if rolls else (0, EMPTY)
    for aimed_at in only(0) if ability.aim == Aim.NOTHING else ability_targets(game, model, index):
        bindings.slots[Slot.TARGET] = target = NONE if ability.aim == Aim.NOTHING else aimed_at
        left = left_over(game, index, bindings, payable)
        if left >= 0:
            _accept_with(offers, Act.USE, model, target, index, gems, aids)
        if left > 0 and ability.or_more:
            _accept_with(offers, Act.USE, model, target, index, min(left, MAX_GEMS), EMPTY)
        if _has_enough(offers):
            return


@kernel
def _offer_abilities(game: Game, offers: Offers, model: int) -> None:
    for index in game.pieces[model].abilities:
        payable = most_payable(game, model, index) if not _has_enough(offers) and is_ready(game, model, index) else -1
        if payable >= 0:
            _offer_uses(game, offers, model, index, payable)


@kernel
def _offer_actions(game: Game, offers: Offers) -> None:
    for model in actors(game):
        _offer_moves(game, offers, model)
        if not _has_enough(offers) and has_attack(game, model):
            _offer_attacks(game, offers, model)
        if _has_enough(offers):
            return
        if game.decision == Decision.HERO_ACTION:
            _offer_manipulations(game, offers, model)
        elif game.unseen:
            _offer(game, offers, action(Act.SEARCH, model))


@kernel
def _offer_guards(game: Game, offers: Offers, frame: Frame) -> None:
    victim = frame.target
    armors = EMPTY
    for thing in game.pieces[victim].things:
        armors |= only(thing if may_guard(game, frame, victim, NONE, 0, thing) else NONE)
    for payer in leaders_of(game, victim) if victim in game.allies else only(victim):
        gems = reserve(game, payer if is_hero(game, payer) else OVERLORD_PURSE)
        if gems:
            _offer_with(game, offers, Act.GUARD, payer, NONE, NONE, gems, armors)
            for parry in parrying_cards(game, victim, frame.kind):
                _offer_with(game, offers, Act.GUARD, payer, NONE, parry, gems, armors)
    _offer_with(game, offers, Act.GUARD, victim, NONE, NONE, 0, armors)


@kernel
def _offer_answers(game: Game, offers: Offers, frame: Frame) -> None:
    decision = game.decision
    if decision == Decision.REROLL:
        for how in range(Reroll.PAID if paid_rerolls(game) else Reroll.SUPPORT, game.roll.stage - 1, -1):
            for die in range(game.roll.count):
                if may_reroll(game, die, how):
                    _accept(offers, action(Act.REROLL, NONE, die, how))
    elif decision == Decision.GUARD:
        _offer_guards(game, offers, frame)
    elif decision == Decision.STANCE:
        _offer(game, offers, action(Act.AGGRESSIVE, frame.actor))
        _offer(game, offers, action(Act.CAUTIOUS, frame.actor))
    elif decision == Decision.TILE:
        any_active = game.river_length > 0 and (game.scenario.tolls or may_activate_tile(game, game.river[0]))
        earliest = Act.ACTIVATE if any_active else Act.DREDGE
        for slot in range(game.river_length if earliest == Act.ACTIVATE or game.dead_tiles else 0):
            for kind in range(earliest, Act.DREDGE + 1):
                _offer(game, offers, action(kind, NONE, game.river[slot]))
    elif decision == Decision.VICTIM or decision == Decision.CHOICE:
        for member in frame.members:
            _offer(game, offers, action(Act.CHOOSE, NONE, member))
    elif decision == Decision.INTERCEPT:
        for friend in protectors(game, frame, Skill.SACRIFICE | Skill.BODYGUARD):
            _offer(game, offers, action(Act.SACRIFICE, friend))
            for parry in parrying_cards(game, friend, frame.kind):
                _offer_with(game, offers, Act.BODYGUARD, friend, NONE, parry, reserve(game, friend), EMPTY)
    elif decision == Decision.COUNTERATTACK:
        _offer(game, offers, action(Act.COUNTERATTACK, frame.target))
    elif decision == Decision.LOOT:
        _offer(game, offers, action(Act.PICK_UP, frame.actor, item=frame.item))
    elif decision == Decision.SHED:
        for thing in game.pieces[frame.actor].things:
            _offer(game, offers, action(Act.DROP, frame.actor, item=thing))
    elif decision == Decision.REINFORCE:
        for model in recruits(game, frame):
            for area in entry_areas(game, frame, model):
                _offer(game, offers, action(Act.REINFORCE, model, area))
    elif decision == Decision.SNEAK:
        _offer_with(game, offers, Act.HIDE, frame.target, NONE, NONE, reserve(game, frame.target), EMPTY)


@kernel
def _offer_all(game: Game, offers: Offers) -> None:
    offers.acting = False
    _offer(game, offers, PASS)
    if game.decision != Decision.HERO_ACTION and game.decision != Decision.UNIT_ACTION:
        _offer_answers(game, offers, top(game))
    elif game.passing == NONE:
        offers.acting = True
        _offer_actions(game, offers)
    else:
        _offer_moves(game, offers, game.passing)
        return
    if not _has_enough(offers):
        for model in users(game):
            _offer_abilities(game, offers, model)


@kernel
def list_into(game: Game, legal: Legal) -> None:
    offers = scratch(Offers)
    offers.count, offers.keeps, offers.kept = 0, True, legal
    if not game.over:
        _offer_all(game, offers)
    legal.count = offers.count


@kernel
def _has_plain_step(game: Game, model: int) -> bool:
    here = game.pieces[model].area
    points = points_available(game, model)
    points -= move_hindering(game, model, here) if points else 0
    for to in EMPTY if points <= 0 or is_held(game, model) else neighbours(game, here):
        plain = border(game, here, to).edge <= Edge.FLAP and has_room(game, model, to)
        if plain and crossing_cost(game, model, here, to) <= points:
            return True
    return False


@kernel
def _is_surely_a_choice(game: Game) -> bool:
    """Spares most decisions the search: besides passing, there is an action that is plainly legal."""
    decision = game.decision
    if decision == Decision.REROLL:
        return may_reroll(game, 0, Reroll.PAID) or may_reroll(game, 0, Reroll.ARROW)
    if decision == Decision.GUARD:
        return may_guard(game, top(game), top(game).target, NONE, 1, NONE)
    if decision == Decision.TILE:
        return game.river_length > 0 and may_activate_tile(game, game.river[0])
    for model in actors(game) if game.passing == NONE else EMPTY:
        if decision == Decision.HERO_ACTION and may_drop(game, model, first(game.pieces[model].things)):
            return True
        if _has_plain_step(game, model):
            return True
    return decision == Decision.STANCE and not is_banned(game, top(game).actor, Ban.BE_AGGRESSIVE)


@kernel
def sole_answer(game: Game) -> int:
    """The only legal action, or SEVERAL."""
    if _is_surely_a_choice(game):
        return SEVERAL
    offers = scratch(Offers)
    offers.count, offers.keeps = 0, False
    _offer_all(game, offers)
    return offers.last if offers.count == 1 else SEVERAL
