"""From the catalog's cards to pots. Importing this loads the catalog's checks, and so pydantic.

The engine's kernels would load numba too, so the rules of combat are stated here again, over cards.
`tests/api/odds/test_loadout.py` holds the two statements together.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from sim.api.arguments import checked
from sim.dice.budget import Purchase
from sim.dice.constants import AGGRESSIVE_RECOVERY, CAUTIOUS_RECOVERY, HORROR_LIMIT, TWO_HANDED, UNARMED_PENALTY
from sim.dice.fights import Attack, Defence, plan_guard
from sim.dice.induction import Roll
from sim.dice.odds import exactly
from sim.dice.pot import Faces, Pot, dice_of
from sim.errors import InputError
from sim.messages import Message
from sim.report.results.odds_cards import Blow, Setting
from sim.scenario.catalog import load_catalog
from sim.scenario.models.cards import Card, Item, Sheet, Tile
from sim.scenario.text.spelling import Index

MAX_GEMS = 20

_YELLOW, _ORANGE, _RED = (dice_of(colour) for colour in range(3))
_UNHINDERED = ("concentration", "intangible")

# Any skill that is in neither set, and was not counted, is named in the result. A new skill is thus never overlooked.
_ALWAYS_WEIGHED = {
    *("ambidextrous", "precision-strike", "precision-shot", "elite-shooter", "untouchable", "lock-picking"),
    *_UNHINDERED,
}
_NO_BEARING_ON_DICE = {
    *("blocking", "wall-wrecker", "evasive", "swimming", "feline-grace", "leap", "flying", "climb"),
    *("alchemy", "leadership"),
}

C = TypeVar("C", bound=Card)


def _find(cards: Index[C], kind: str, name: str) -> tuple[str, C]:
    card_id = cards.id_of(name)
    if card_id is None:
        raise InputError(
            Message("the catalog has no {kind} {name}. {hint}", kind=kind, name=repr(name), hint=cards.suggest(name))
        )
    return card_id, cards[card_id]


class _Side:
    """A card with skills, which remembers those that were counted."""

    def __init__(self, card_id: str, card: Sheet | Tile, encumbrance: int = 0) -> None:
        self.name = card.name or card_id
        limits = {_find(load_catalog().skills, Message("skill"), skill.name)[0]: skill.lost_at for skill in card.skills}
        self.lost = [skill for skill, limit in limits.items() if limit is not None and encumbrance >= limit]
        self.skills = [skill for skill in limits if skill not in self.lost]
        self.counted: list[str] = []

    def uses(self, *skills: str) -> bool:
        """Whether it has one of these skills, which is then reported as counted."""
        found = [skill for skill in skills if skill in self.skills][:1]
        self.counted += [skill for skill in found if skill not in self.counted]
        return bool(found)

    def not_counted(self) -> list[str]:
        return [skill for skill in self.skills if skill not in {*self.counted, *_ALWAYS_WEIGHED, *_NO_BEARING_ON_DICE}]

    def hindered(self, hindering: int, *, ranged: bool) -> int:
        if checked("hindering", hindering) and not ranged:
            raise InputError(Message("a melee attack is never hindered: hindering counts for ranged attacks and locks"))
        return 0 if hindering and self.uses("elite-shooter", *_UNHINDERED) else hindering

    def pierces(self, *, ranged: bool) -> int:
        return int(self.uses("precision-shot" if ranged else "precision-strike"))

    def extra_armor(self, *, ranged: bool) -> int:
        return int(ranged and self.uses("untouchable"))


class Unit(_Side):
    def __init__(self, name: str) -> None:
        card_id, self.tile = _find(load_catalog().tiles, Message("unit"), name)
        super().__init__(card_id, self.tile)


class Hero(_Side):
    def __init__(
        self, name: str, weapons: Sequence[str], items: Sequence[str], gems: int | None, support: bool, faces: Faces
    ) -> None:
        catalog = load_catalog()
        card_id, self.sheet = _find(catalog.sheets, Message("hero"), name)
        self.weapons = [_find(catalog.items, Message("item"), weapon)[1] for weapon in weapons]
        self.carried = self.weapons + [_find(catalog.items, Message("item"), item)[1] for item in items]
        load = sum(item.encumbrance for item in self.carried)
        gifts = list({item.name: item.gives for item in self.carried if item.gives}.values())  # copies do not add up
        super().__init__(card_id, self.sheet, load - sum(_fixed(gift.skills_lost_later) for gift in gifts))
        penalties = [_fixed(gift.unarmed_penalty_is) for gift in gifts if gift.stated("unarmed_penalty_is")]
        self.unarmed_penalty = min(penalties, default=UNARMED_PENALTY)
        self.recovery = (
            AGGRESSIVE_RECOVERY + sum(_fixed(gift.aggressive_recovery) for gift in gifts),
            CAUTIOUS_RECOVERY + sum(_fixed(gift.cautious_recovery) for gift in gifts),
        )
        self.lock_gems = sum(item.lock_gems for item in self.carried)
        lent = [skill for gift in gifts for skill in gift.gains]
        self.skills = list(dict.fromkeys([*self.skills, *lent]))
        self.lost = [skill for skill in self.lost if skill not in lent]
        if load > self.sheet.encumbrance.max:
            raise InputError(
                Message(
                    "these items weigh {load}, and {name} can carry {max}",
                    load=load,
                    name=self.name,
                    max=self.sheet.encumbrance.max,
                )
            )
        self.gems = checked(f"{self.name}'s gems", self.sheet.gems if gems is None else gems, 0, self.sheet.gems)
        self.support, self.faces = checked("support", support, 0, 1), faces
        self._doubts: list[tuple[str, str]] = []
        for item in self.carried:
            self._doubt(item, *item.unconfirmed)

    def shoots(self) -> bool:
        """Whether his weapon serves at range only."""
        return any(weapon.melee is None for weapon in self.weapons)

    def attack(self, target: Unit, *, ranged: bool, hindering: int, higher: bool) -> Attack:
        if higher and not ranged:
            raise InputError(Message("higher ground adds a die to ranged attacks only"))
        bonus = self._weapon_dice(ranged) + _YELLOW * higher
        space = self.sheet.ranged if ranged else self.sheet.melee
        self._doubt(self.sheet, "ranged" if ranged else "melee")
        limit = min(space.limit, HORROR_LIMIT) if not ranged and target.uses("horror") else space.limit
        if not limit:
            raise InputError(Message("{name} cannot make this attack: its exertion limit is 0", name=self.name))
        jinxed = not ranged and target.uses("jinx")
        return Attack(
            [Purchase(gems, self._roll(space.die * gems + bonus, jinxed)) for gems in range(1, limit + 1)],
            penalty=self.hindered(hindering, ranged=ranged) + (0 if self.weapons else self.unarmed_penalty),
            rerolls=not jinxed,
            once=ranged and self.weapons[0].thrown,
        )

    def defence_of(self, target: Unit, *, ranged: bool, armor: int | None, gems: int) -> Defence:
        """What the Overlord can put against this hero's attacks."""
        if armor is None:
            armor, weakness = target.tile.armor, target.tile.weak_to
            if weakness and load_catalog().items[weakness.item] in self.weapons:
                armor = weakness.armor
        return Defence(
            [Purchase(dice, Roll(_ORANGE * dice, self.faces)) for dice in range(gems + 1)],
            gems,
            armor=checked("armor", armor) + target.extra_armor(ranged=ranged),
            pierced=self.pierces(ranged=ranged),
            rerolls=ranged or not self.uses("jinx"),
        )

    def guard(self, attacker: Unit, *, hindering: int = 0, rerolls: int = 0) -> Blow:
        ranged = attacker.tile.melee is None
        pot = attacker.tile.ranged if ranged else attacker.tile.melee
        if pot is None:
            raise InputError(Message("{name} has no attack", name=attacker.name))
        hindering = attacker.hindered(hindering, ranged=ranged)
        if not ranged and self.uses("jinx"):
            pot, rerolls = pot.without_arrows(), 0
        totals = exactly(pot, self.faces, rerolls=rerolls).tolist()
        powers = [sum(totals[: hindering + 1]), *totals[hindering + 1 :]]
        defence = self.defence_against(attacker, ranged=ranged)
        return Blow(attacker.name, pot, ranged, powers, plan_guard(defence, powers), hindering, rerolls)

    def defence_against(self, attacker: Unit, *, ranged: bool) -> Defence:
        jinxed = not ranged and attacker.uses("jinx")
        self._doubt(self.sheet, "guard")
        armors = dict.fromkeys(item.armor for item in self.carried if item.armor) or [Pot()]
        parries = dict.fromkeys(item.guard for item in self.carried if item.guard and (item.shield or not ranged))
        purchases = [
            Purchase(gems, self._roll(self.sheet.guard.die * gems + parry + armor, jinxed))
            for gems in range(self.gems + 1)
            for parry in (parries if gems and parries else [Pot()])
            for armor in armors
        ]
        return Defence(
            purchases, self.gems, self.extra_armor(ranged=ranged), attacker.pierces(ranged=ranged), not jinxed
        )

    def lock_picking(self) -> Attack:
        space = self.sheet.manipulation
        self._doubt(self.sheet, "manipulation")
        tools = [item.manipulation for item in self.carried if item.manipulation] or [Pot()]
        bonus = max(tools, key=lambda pot: pot.dice[::-1]) + _RED * self.uses("lock-picking")
        return Attack([Purchase(gems, self._roll(space.die * gems + bonus)) for gems in range(1, space.limit + 1)])

    def hindered_at_lock(self, hindering: int) -> int:
        return 0 if checked("hindering", hindering) and self.uses(*_UNHINDERED) else hindering

    def setting(self, opponent: Unit | None = None) -> Setting:
        """Call it last, once the skills have been counted."""
        sides: list[_Side] = [self, opponent] if opponent else [self]
        return Setting(
            hero=self.name,
            gems=self.gems,
            faces=self.faces,
            carried=[item.name or "" for item in self.carried],
            support=bool(self.support),
            counted=[_named(skill, side) for side in sides for skill in side.counted],
            not_counted=[_named(skill, side) for side in sides for skill in side.not_counted() if opponent],
            lost=[_named(skill, self) for skill in self.lost if skill not in _NO_BEARING_ON_DICE],
            unconfirmed=list(dict.fromkeys(self._doubts)),
        )

    def _weapon_dice(self, ranged: bool) -> Pot:
        weapons = self.weapons
        if ranged and len(weapons) != 1:
            raise InputError(Message("a ranged attack is made with one weapon, not {count}", count=len(weapons)))
        if len(weapons) > 1:
            if not self.uses("ambidextrous"):
                raise InputError(
                    Message(
                        "attacking with two weapons takes Ambidextrous, and {name} has lost it to encumbrance",
                        name=self.name,
                    )
                    if "ambidextrous" in self.lost
                    else Message(
                        "attacking with two weapons takes Ambidextrous, and {name} does not have it", name=self.name
                    )
                )
            if len(weapons) > 2 or any(weapon.encumbrance >= TWO_HANDED for weapon in weapons):
                raise InputError(
                    Message("Ambidextrous adds two one-handed weapons (encumbrance 1 or 2), and no others")
                )
        return sum((_bonus(weapon, ranged) for weapon in weapons), Pot())

    def _roll(self, pot: Pot, jinxed: bool = False) -> Roll:
        return Roll(pot.without_arrows(), self.faces) if jinxed else Roll(pot, self.faces, self.support)

    def _doubt(self, card: Card, *keys: str) -> None:
        self._doubts += [(card.name or "", card.unconfirmed[key]) for key in keys if key in card.unconfirmed]


def _fixed(figure: object) -> int:
    """The catalog's items have no computed figure."""
    return figure if isinstance(figure, int) else 0


def _bonus(weapon: Item, ranged: bool) -> Pot:
    pot = weapon.ranged if ranged else weapon.melee
    if pot is None:
        cause = (
            Message("{name} is not a ranged weapon", name=weapon.name)
            if weapon.melee
            else Message("{name} is not a melee weapon", name=weapon.name)
            if weapon.ranged
            else Message("{name} is not a weapon", name=weapon.name)
        )
        raise InputError(
            Message("{cause}; for its blast, ask for the odds of {blast}", cause=cause, blast=weapon.blast)
            if weapon.blast
            else cause
        )
    return pot


def _named(skill: str, owner: _Side) -> tuple[str, str]:
    return load_catalog().skills[skill].name or skill, owner.name
