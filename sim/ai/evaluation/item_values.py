"""What an item is worth to a hero, against what it weighs."""

from sim.ai.evaluation.piece_values import DECISIVE, horizon
from sim.ai.mind import Mind, mean_of, multiplier, our_goals
from sim.ai.multipliers.heads import Multiplier
from sim.dice.constants import UNARMED_PENALTY
from sim.engine.queries.stats import bonus, card_of, has, load_on_skills, unit_of
from sim.engine.queries.targets import is_two_handed, melee_weapons
from sim.engine.rules.manipulation import can_lift
from sim.engine.state.actions import PASS, Act, action
from sim.engine.state.codes import SKILLS, Place, Side, Skill, Stat
from sim.engine.state.game import Game
from sim.engine.state.script import Modifier
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first, only
from sim.jit.compile import kernel

_SLOWED = 2.5  # for each point of base movement
_KEY_SKILLS = Skill.EVASIVE | Skill.SPELL_CASTER | Skill.AMBIDEXTROUS | Skill.COUNTERATTACK | Skill.LEADERSHIP
_OVERLOADED = 5.5  # for each point that he would have to drop
_CONSUMABLE = 2.3
_LENT_SKILL = 2.5  # twice that for a key one
_EACH_TURN = 2.5  # for a gem, or a point of armor, that serves in every turn
_HEAVY = 1.1  # the `burden` of a load that slows him


@kernel
def _skills_lost(game: Game, hero: int, load: int) -> float:
    sheet, skills, cost = game.scenario.sheets[hero], unit_of(game, hero).skills, 0.0
    for bit in range(SKILLS):
        if sheet.lost_at[bit] <= load and skills >> bit & 1:
            cost += 5.0 if _KEY_SKILLS >> bit & 1 else 0.3
    return cost


@kernel
def _handicap(game: Game, hero: int, encumbrance: int) -> float:
    sheet = game.scenario.sheets[hero]
    cost = _OVERLOADED * max(0, encumbrance - sheet.max_encumbrance)
    cost += _SLOWED * (int(sheet.slowed_at[0] <= encumbrance) + int(sheet.slowed_at[1] <= encumbrance))
    return cost + _skills_lost(game, hero, load_on_skills(game, hero, encumbrance))


@kernel
def burden(game: Game, hero: int, more: int) -> float:
    """What that much more encumbrance would cost him. Below 0 for less."""
    now = game.pieces[hero].encumbrance
    return _handicap(game, hero, now + more) - _handicap(game, hero, now)


@kernel
def is_heavy(game: Game, hero: int, thing: int) -> bool:
    return burden(game, hero, card_of(game, thing).encumbrance) >= _HEAVY


@kernel
def _gift_worth(game: Game, mind: Mind, hero: int, modifier: Modifier, armed: bool) -> float:
    """Of a change that an item gives. A computed or narrowed figure is not weighed."""
    lent, stat = modifier.gains & ~unit_of(game, hero).skills, modifier.stat
    worth = _LENT_SKILL * (int(lent != 0) + int(lent & _KEY_SKILLS != 0))
    if stat == Stat.UNARMED_PENALTY:
        return worth + (0.0 if armed else 2.0 * (UNARMED_PENALTY - modifier.amount))
    if modifier.replaces or modifier.narrowed or modifier.track:
        return worth
    if stat == Stat.MOVEMENT:
        return worth + _SLOWED * modifier.amount
    if stat in (Stat.ARMOR, Stat.RECOVERY, Stat.AGGRESSIVE_RECOVERY, Stat.CAUTIOUS_RECOVERY):
        return worth + _EACH_TURN * modifier.amount
    if stat == Stat.SKILLS_LOST_LATER:
        load = load_on_skills(game, hero, game.pieces[hero].encumbrance)
        load += modifier.amount if bonus(game, hero, stat) else 0  # as it would be without the item
        return worth + _skills_lost(game, hero, load) - _skills_lost(game, hero, load - modifier.amount)
    return worth + 2 * mean_of(game, mind, modifier.pot)


@kernel
def item_worth(game: Game, mind: Mind, hero: int, thing: int) -> float:
    """By how far it betters the rest of what he carries, weight aside."""
    if thing in our_goals(mind).cargo:
        return DECISIVE
    melee = ranged = guard = armor = 0.0
    armed = False
    for other in game.pieces[hero].things - only(thing):
        card = card_of(game, other)
        armed |= card.melee != 0
        melee = max(melee, mean_of(game, mind, card.melee))
        ranged = max(ranged, 0.0 if card.thrown else mean_of(game, mind, card.ranged))
        guard, armor = max(guard, mean_of(game, mind, card.guard)), max(armor, mean_of(game, mind, card.armor))
    card = card_of(game, thing)
    if card.melee and has(game, hero, Skill.AMBIDEXTROUS) and not is_two_handed(game, thing):
        others = melee_weapons(game, hero) - only(thing)
        melee = 0.0 if len(others) == 1 and not is_two_handed(game, first(others)) else melee  # for his other hand
    gain = 2 * max(0.0, mean_of(game, mind, card.melee) - melee) + (3 if card.melee and not armed else 0)
    gain += max(0.0, mean_of(game, mind, card.ranged) - ranged) * (0.3 if card.thrown else 0.8)
    gain += max(0.0, mean_of(game, mind, card.guard) - guard) + 3 * max(0.0, mean_of(game, mind, card.armor) - armor)
    gain += _EACH_TURN * card.lock_gems if game.placed[Place.DECK] else 0.0
    for index in card.gifts:
        gain += _gift_worth(game, mind, hero, game.scenario.modifiers[index], armed)
    worth = (
        mind.weights.gear * (gain + mean_of(game, mind, card.manipulation)) * (0.3 + 0.7 * horizon(game, Side.HEROES))
    )
    return worth + (_CONSUMABLE if card.blast or game.scenario.pieces[thing].abilities else 0.0)


@kernel
def gain_from(game: Game, mind: Mind, hero: int, thing: int) -> float:
    """Of taking a thing. If it betters an item that he would then drop, that weight is not counted."""
    if not can_lift(game, hero, thing):
        return 0.0
    card, more = card_of(game, thing), card_of(game, thing).encumbrance
    for other in game.pieces[hero].things:
        if card.armor and card_of(game, other).armor:
            more = min(more, card.encumbrance - card_of(game, other).encumbrance)
    return item_worth(game, mind, hero, thing) - burden(game, hero, more)


@kernel
def chest_worth(game: Game, mind: Mind, hero: int) -> float:
    """By what the chests still hold. That much is known to all, though not in what order."""
    intent, deck = mind.memory.intents[hero], game.placed[Place.DECK]
    if not deck:
        return 0.0
    if intent.deck != deck:
        intent.deck, intent.find = deck, 0.0
        for thing in deck - our_goals(mind).cargo:  # the search for cargo is a subgoal
            intent.find += max(0.0, gain_from(game, mind, hero, thing)) / len(deck)
    return mind.weights.loot * multiplier(mind, Multiplier.LOOT) + intent.find


@kernel
def least_needed(game: Game, mind: Mind, hero: int, explodes: bool) -> tuple[int, float]:
    """The thing to drop first, and what dropping it gains."""
    best, most = NONE, -2 * DECISIVE
    for thing in game.pieces[hero].things:
        card = card_of(game, thing)
        if card.encumbrance:
            gain = -burden(game, hero, -card.encumbrance) - item_worth(game, mind, hero, thing)
            gain -= DECISIVE / 2 if card.blast and explodes else 0.0
            if gain > most:
                best, most = thing, gain
    return best, most


@kernel
def choose_loot(game: Game, mind: Mind) -> int:
    hero, thing = top(game).actor, top(game).item
    return action(Act.PICK_UP, hero, item=thing) if gain_from(game, mind, hero, thing) > 0 else PASS


@kernel
def choose_what_to_shed(game: Game, mind: Mind) -> int:
    hero = top(game).actor
    return action(Act.DROP, hero, item=least_needed(game, mind, hero, top(game).kind == 0)[0])
