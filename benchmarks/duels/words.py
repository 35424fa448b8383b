"""Slips sorted by kind, and told in words."""

from benchmarks.duels.duel import HERO, Ask, Choice, Do, Duel, Position
from benchmarks.duels.measure import Slip
from sim.dice.pot import COLOURS


def kind_of(slip: Slip) -> tuple[str, str]:
    """The kind of decision, and the way in which it went wrong."""
    ask, chosen, best = slip.position.ask, slip.chosen, slip.best
    if chosen.do == Do.DROP:
        return "cards", "drops one"
    if ask == Ask.STANCE:
        return "stance", f"{chosen.do.name.title()}, wrongly"
    if ask == Ask.TILE:
        return "tile", _fault(chosen, best, "stops too soon", "should stop") or "the wrong tile"
    size = (
        "too few gems" if chosen.gems < best.gems else "too many gems" if chosen.gems > best.gems else "the wrong card"
    )
    if ask == Ask.GUARD:
        return "Guard", _fault(chosen, best, "none, wrongly", "should not") or size
    if ask in (Ask.HERO_ACTION, Ask.MONSTER_ACTION):
        fault = _fault(chosen, best, "too soon", "should stop")
        return ("stopping", fault) if fault else ("attack size", size)
    kind = "attack rerolls" if ask == Ask.ATTACK_REROLL else "defence rerolls"
    wasted = "pays, wrongly" if chosen.gems else "an arrow, wrongly"
    return kind, _fault(chosen, best, "stops too soon", wasted) or "the wrong die, or the wrong means"


def _fault(chosen: Choice, best: Choice, idle: str, busy: str) -> str | None:
    return idle if chosen.do == Do.PASS else busy if best.do == Do.PASS else None


def tell(slip: Slip, duel: Duel) -> str:
    position = slip.position
    life, reserve, monster, purse, slot = position.state
    whose = "hero's" if duel.side_of(position.turn) == HERO else "Overlord's"
    return (
        f"{slip.duel}, round {position.turn // 2 + 1} of {duel.rounds}, the {whose} turn. "
        f"Hero: life {life}, Reserve {reserve}. Monster: life {monster}, armor {duel.monster_armor}, slot {slot + 1}. "
        f"Overlord: Reserve {purse} of {duel.gems}, recovery {duel.recovery}. {_moment(position, duel)}"
        f"Chose to {_deed(slip.chosen, position)}; to {_deed(slip.best, position)} "
        f"wins {100 * slip.regret:.1f} points more."
    )


def _moment(position: Position, duel: Duel) -> str:
    budget = "Melee gems" if duel.side_of(position.turn) == HERO else "Activations"
    words = [] if position.ask == Ask.STANCE else [f"{budget} left: {position.budget}. "]
    if position.ask in (Ask.GUARD, Ask.DEFENCE_REROLL):
        words.append(f"The attack's power is {position.power}. ")
    if position.roll:
        dice = " ".join(f"{COLOURS[die.colour]}{die.face}" for die in position.roll.dice)
        words.append(f"{position.pot} shows {dice}. ")
    return "".join(words)


def _deed(choice: Choice, position: Position) -> str:
    do, gems, card, die = choice
    paying = f"{gems} gem{'s' * (gems != 1)}" + (f" and the {card}" if card else "")
    if die is not None:
        return f"reroll {COLOURS[die.colour]}{die.face} with {'a gem' if gems else 'an arrow'}"
    return {
        Do.PASS: "keep the roll" if position.roll else "take the blow" if position.ask == Ask.GUARD else "stop",
        Do.AGGRESSIVE: "be Aggressive",
        Do.CAUTIOUS: "be Cautious",
        Do.ATTACK: f"attack with {paying}" if gems else "attack",
        Do.GUARD: f"Guard with {paying}",
        Do.ACTIVATE: f"activate {'the monster' if gems == position.state.slot + 1 else 'an idle tile'} for {paying}",
        Do.DROP: f"drop the {card}",
    }[do]
