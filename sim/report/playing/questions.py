"""The decision that a side faces, in words."""

from __future__ import annotations

from dataclasses import dataclass

from sim.engine.queries.gems import life
from sim.engine.rules.combat.defence import armor_against
from sim.engine.state.codes import Blow, Counter, Space
from sim.engine.state.game import Decision, Game, Purpose, Task
from sim.engine.state.script import Choice, Effect
from sim.engine.state.stack import top
from sim.jit.bits import NONE, first
from sim.report.language import _, ngettext
from sim.report.playing.casting import Cards
from sim.report.words.naming import called, space_name
from sim.scenario.load import LoadedScenario


@dataclass(frozen=True)
class Question:
    text: str
    detail: str = ""  # the figures that matter, or the rule that asks
    subject: int | None = None  # the piece that it is about


def question(scenario: LoadedScenario, cards: Cards, game: Game) -> Question:
    frame, names, decision = top(game), scenario.names, game.decision

    def about(piece: int, text: str, detail: str = "") -> Question:
        words = {"model": piece, "actor": frame.actor, "item": frame.item}
        known = {word: called(names.pieces[each]) for word, each in words.items() if each < len(names.pieces)}
        return Question(text.format_map(known), detail, piece)

    if decision in (Decision.HERO_ACTION, Decision.UNIT_ACTION) and game.passing != NONE:
        return about(game.passing, _("{model} cannot stop in this area. Move on."))
    match decision:
        case Decision.STANCE:
            return about(frame.actor, _("{model}: Aggressive or Cautious?"))
        case Decision.HERO_ACTION:
            return Question(_("The heroes act, in any order."))
        case Decision.TILE if game.activations >= game.counters[Counter.ACTIVATIONS]:
            return Question(_("The Overlord has no activation left in this turn."))
        case Decision.TILE:
            left = game.counters[Counter.ACTIVATIONS] - game.activations
            detail = ngettext("{count} activation left in this turn.", "{count} activations left in this turn.", left)
            return Question(_("Which tile of the River?"), detail.format(count=left))
        case Decision.UNIT_ACTION:
            unit = names.units[scenario.record.pieces[first(frame.members)].unit]
            detail = _("Each model moves, and attacks once. The first attack ends the base movement of all.")
            return Question(_("Activation: {unit}").format(unit=called(unit)), detail * (len(frame.members) > 1))
        case Decision.REROLL:
            return about(game.roll.roller, _("{model}: reroll a die?"), _roll(game))
        case Decision.VICTIM if frame.task == Task.DEATH:
            return Question(_("Attack from Beyond: whom does the dying model strike?"))
        case Decision.VICTIM if frame.sweeps:
            return Question(
                _("Circular Strike: who takes the power of {power} that is left?").format(power=frame.amount)
            )
        case Decision.VICTIM:
            return Question(_("Who is struck next, with a power of {power}?").format(power=frame.amount))
        case Decision.INTERCEPT:
            return about(frame.target, _("{model} is attacked. Does a friend step in?"), _blow(game))
        case Decision.GUARD:
            return about(frame.target, _("{model} is attacked. Guard?"), _blow(game))
        case Decision.COUNTERATTACK:
            return about(frame.target, _("{model}: counterattack {actor}?"))
        case Decision.LOOT:
            return about(frame.actor, _("{model} finds {item}. Take it?"), " ".join(cards.of_piece(frame.item)))
        case Decision.SHED:
            return about(frame.actor, _("{model} carries too much. Drop what?"))
        case Decision.REACT:
            return about(frame.actor, _("{model} enters the area. Cast a reaction spell?"))
        case Decision.REINFORCE:
            detail = ngettext("{count} point left.", "{count} points left.", frame.amount).format(count=frame.amount)
            return Question(_("Reinforcements: which model, and where?"), detail)
        case Decision.SNEAK:
            detail = _("The perception roll is {total}.").format(total=frame.amount)
            return about(frame.target, _("{model} may be spotted. More gems for stealth?"), detail)
    if frame.task == Task.HIDING:
        return about(frame.item, _("Hide {model}, in secret. Where?"))
    if frame.task == Task.DEALING:
        return about(frame.item, _("Give {model} a value, in secret. Which?"))
    if frame.task == Task.CLUE:
        if frame.kind == Choice.FACE:
            return about(frame.item, _("Give a clue: a value that {model} does not have."))
        return about(frame.item, _("Give a clue: an area where {model} is not."))
    return _choice(scenario, cards, game)


def _roll(game: Game) -> str:
    roll = game.roll
    aims: dict[int, str] = {
        Purpose.ATTACK: _("The total is {total}. It takes {need} to kill, before any Guard or armor die."),
        Purpose.DEFENCE: _("The total is {total}. It takes {need} to stop all the damage."),
    }
    text = aims.get(roll.purpose) or _("The total is {total}. It takes {need} to succeed.")
    if roll.purpose == Purpose.HARM:
        text = _("The total is {total}. The lower, the better.")
    elif roll.need <= 0:
        text = _("The total is {total}.")
    elif roll.purpose == Purpose.ATTACK and game.stack[game.depth - 2].kind == Blow.WEB:
        text = _("The total is {total}. It takes {need} to succeed.")
    return text.format(total=roll.total, need=roll.need)


def _blow(game: Game) -> str:
    frame = top(game)
    if frame.task != Task.HIT:
        return ""
    return _("Power {power}, against armor {armor} and life {life}.").format(
        power=frame.amount, armor=max(0, armor_against(game, frame)), life=life(game, frame.target)
    )


def _choice(scenario: LoadedScenario, cards: Cards, game: Game) -> Question:
    """Asked by a spell, an event or a rule of the scenario's own: the one whose program holds the step."""
    frame, record, names = top(game), scenario.record, scenario.names
    programs = [(record.rules[at].program, False, at) for at in range(record.rule_count)]
    programs += [(record.abilities[at].program, True, at) for at in range(record.ability_count)]
    _start, is_ability, at = max(each for each in programs if each[0] <= frame.step)
    label = names.abilities[at] if is_ability else names.rules[at]
    asked: dict[int, str] = {
        Choice.PIECE: _("choose a model or a thing"),
        Choice.AREA: _("choose an area"),
        Choice.TILE: _("choose a tile"),
        Choice.NUMBER: _("choose a number"),
    }
    text, following = asked.get(frame.kind) or _("choose one"), record.steps[frame.step + 1]
    if following.effect == Effect.ROLL_FOR:
        text = _("how many gems for the roll ({space})?").format(space=space_name(Space(following.value)))
    text = _("{subject}: {text}").format(subject=called(label), text=text)
    return Question(text, cards.of_ability(at) if is_ability else cards.of_rule(label))
