"""The odds of a hero from the catalog: his attacks on a unit, his Guard against one, and a lock."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from sim.api.arguments import checked, listed
from sim.api.odds.loadout import MAX_GEMS, Hero, Unit
from sim.api.odds.result import FaceChanges, OddsResult, faces_dict
from sim.dice.fights import Attack, Defence, Plan, plan_attacks
from sim.dice.notation import replace_faces
from sim.dice.turns import MAX_TURNS, plan_turns
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.result import FORMAT
from sim.report.formats.sheets import frame
from sim.report.language import _
from sim.report.results import odds_cards as report
from sim.report.results.odds_cards import Assault, Blow, Lock, Setting
from sim.report.results.odds_turns import Duel, turns_document

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

Names = str | Sequence[str]

_LOCK_TOTALS = range(1, 7)


def attack_odds(
    hero: str,
    target: str,
    *,
    weapon: Names = (),
    items: Names = (),
    gems: int | None = None,
    life: int | None = None,
    armor: int | None = None,
    overlord_gems: int = 0,
    ranged: bool = False,
    higher: bool = False,
    hindering: int = 0,
    support: bool = False,
    faces: FaceChanges | None = None,
    turns: int | None = None,
) -> AttackOdds | TurnsOdds:
    """A hero's best attacks on one unit in one turn, for each budget up to the `gems` in his Reserve (all, by default).

    Without a `weapon` he is unarmed. `ranged` throws a weapon that also serves in melee; `higher` is higher ground.
    Other `items` count for encumbrance and for his Guard against the target's next attack. `life` and `armor` replace
    the tile's, and the Overlord guards as well as `overlord_gems` allow.

    With `turns`, it is the chance to kill within that many, and the plan. `gems` is then the Reserve before the first
    stance, and the Overlord has his gems again in each turn.
    """
    attacker = Hero(hero, listed(weapon), listed(items), gems, support, replace_faces(faces or {}))
    unit = Unit(target)
    life = checked("life", unit.tile.life if life is None else life, 1)
    ranged = ranged or attacker.shoots()
    attack = attacker.attack(unit, ranged=ranged, hindering=hindering, higher=higher)
    defence = attacker.defence_of(unit, ranged=ranged, armor=armor, gems=_overlord_gems(overlord_gems))
    if turns is not None:
        plan = plan_turns(
            attack, defence, attacker.sheet.gems, life, checked("turns", turns, 1, MAX_TURNS), attacker.recovery
        )
        return TurnsOdds(attacker.setting(unit), Duel(unit.name, life, ranged, attack, defence, attacker.gems, plan))
    _spender(attacker)
    goals = [1, *[0] * life], range(life, -1, -1)  # by life left: the kill, the damage
    for_kill, for_damage = (plan_attacks(attack, defence, attacker.gems, goal) for goal in goals)
    once, most_dice = replace(attack, once=True, rerolls=False), min(attacker.gems, len(attack.purchases))
    kills, damages = (plan_attacks(once, defence, most_dice, goal) for goal in goals)
    reply = attacker.guard(unit) if unit.tile.melee or unit.tile.ranged else None
    single = list(zip(kills, damages, strict=True))
    assault = Assault(unit.name, life, ranged, attack, defence, for_kill, for_damage, single, reply)
    return AttackOdds(attacker.setting(unit), assault)


def guard_odds(
    hero: str,
    attacker: str,
    *,
    items: Names = (),
    gems: int | None = None,
    overlord_gems: int = 0,
    hindering: int = 0,
    support: bool = False,
    faces: FaceChanges | None = None,
) -> GuardOdds:
    """A hero's best Guard against one attack of a unit, for each budget up to the `gems` in his Reserve.

    He parries with the best of his `items` and wears the best armor. `overlord_gems` buy rerolls for the attack, and
    `hindering` is the shooter's.
    """
    defender = Hero(hero, (), listed(items), gems, support, replace_faces(faces or {}))
    unit = Unit(attacker)
    blow = defender.guard(unit, hindering=hindering, rerolls=_overlord_gems(overlord_gems))
    return GuardOdds(defender.setting(unit), blow)


def lock_odds(
    hero: str,
    difficulty: int = 2,
    *,
    items: Names = (),
    gems: int | None = None,
    hindering: int = 0,
    support: bool = False,
    faces: FaceChanges | None = None,
) -> LockOdds:
    """A hero's best tries at a lock in one turn, for each budget up to the `gems` in his Reserve."""
    picker = Hero(hero, (), listed(items), gems, support, replace_faces(faces or {}))
    if not picker.lock_gems:
        _spender(picker)
    difficulty, hindering = checked("difficulty", difficulty, 1), picker.hindered_at_lock(hindering)
    attempt = picker.lock_picking()
    by_total = {total: _open(attempt, total, picker) for total in sorted({*_LOCK_TOTALS, difficulty + hindering})}
    return LockOdds(
        picker.setting(),
        Lock(difficulty, hindering, attempt, by_total[difficulty + hindering], by_total, picker.lock_gems),
    )


def _open(attempt: Attack, total: int, picker: Hero) -> list[Plan]:
    """A lock is a target with one life, behind armor one short of the total that it takes."""
    plans = plan_attacks(attempt, Defence(armor=total - 1), picker.gems + picker.lock_gems, [1, 0])
    # A card's gem goes into the first try, so it is as good as one more of his own.
    return [replace(plan, gems=plan.gems - picker.lock_gems) for plan in plans if plan.gems >= picker.lock_gems]


def _overlord_gems(gems: int) -> int:
    return checked(Message("the Overlord's gems"), gems, 0, MAX_GEMS)


def _spender(hero: Hero) -> Hero:
    if not hero.gems:
        raise InputError(Message("{name} needs at least 1 gem to roll", name=hero.name))
    return hero


def _plan_rows(plans: Sequence[Plan], goal: str) -> list[dict[str, Any]]:
    return [{goal if key == "value" else key: value for key, value in asdict(plan).items()} for plan in plans]


def _attack_dict(fight: Assault | Duel) -> dict[str, Any]:
    return {
        "target": fight.target,
        "life": fight.life,
        "armor": fight.defence.armor,
        "overlord_gems": fight.defence.gems,
        "ranged": fight.ranged,
        "penalty": fight.attack.penalty,
    }


def _blow_dict(blow: Blow) -> dict[str, Any]:
    return {
        "attacker": blow.attacker,
        "pot": str(blow.pot),
        "ranged": blow.ranged,
        "hindering": blow.hindering,
        "overlord_gems": blow.rerolls,
        "powers": blow.powers,
        "guard": [asdict(guard) for guard in blow.guards],
    }


class _HeroOdds(OddsResult):
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def _common(self) -> dict[str, Any]:
        setting = self._setting
        skills = {"counted": setting.counted, "not_counted": setting.not_counted, "lost": setting.lost}
        return {
            "format": FORMAT,
            "hero": setting.hero,
            "gems": setting.gems,
            "items": list(setting.carried),
            "support": setting.support,
            "faces": faces_dict(setting.faces),
            "skills": {key: [{"skill": name, "of": owner} for name, owner in found] for key, found in skills.items()},
            "unconfirmed": [{"card": card, "doubt": doubt} for card, doubt in setting.unconfirmed],
        }

    def _chart(self, title: str, columns: Mapping[str, str], chance: str) -> Figure:
        """A panel for each of these columns of `table`, under its title. `chance` is the one that holds a chance."""
        from sim.report.charts.odds import budget_chart

        rows = self._rows()
        panels = [(name, [row[key] for row in rows], key == chance) for key, name in columns.items()]
        return budget_chart(title, report.caption(self.document()), [row["gems"] for row in rows], panels)


class AttackOdds(_HeroOdds):
    """A hero's attacks on one unit.

    `table` has a row for each budget: the play for the kill, the mean `damage` when playing for that instead, and the
    mean `wounds` from the target's next attack once the whole budget is spent.
    """

    _stem = "attack"

    def __init__(self, setting: Setting, assault: Assault) -> None:
        super().__init__(setting)
        self._assault = assault

    def to_dict(self) -> dict[str, Any]:
        assault = self._assault
        return self._common() | {
            **_attack_dict(assault),
            "one_attack": [
                {"gems": kill.gems, "pot": str(purchase.roll.pot), "kill": kill.value, "damage": damage.value}
                for (kill, damage), purchase in zip(assault.single, assault.attack.purchases, strict=False)
            ],
            "for_kill": _plan_rows(assault.for_kill, "kill"),
            "for_damage": _plan_rows(assault.for_damage, "damage"),
            "next_attack": _blow_dict(assault.reply) if assault.reply else None,
        }

    def document(self) -> Document:
        return report.attack_document(self._setting, self._assault)

    def chart(self) -> Figure:
        columns = {"kill": _("Chance to kill"), "damage": _("Mean damage"), "wounds": _("Wounds if it survives")}
        return self._chart(
            report.attack_title(self._setting, self._assault.target, self._assault.ranged), columns, "kill"
        )

    def _rows(self) -> list[dict[str, Any]]:
        assault, gems = self._assault, self._setting.gems
        wounds = [guard.wounds for guard in assault.reply.guards] if assault.reply else [0.0] * gems
        return [
            row | {"damage": plan.value, "wounds": wounds[gems - plan.gems]}
            for row, plan in zip(_plan_rows(assault.for_kill, "kill"), assault.for_damage, strict=True)
        ]


class TurnsOdds(_HeroOdds):
    """A hero's attacks on one unit over several turns. `chance` is that of the kill.

    `table` has it for each number of turns. `plan` has the best play by turn, target's life and Reserve.
    """

    _stem = "turns"

    def __init__(self, setting: Setting, duel: Duel) -> None:
        super().__init__(setting)
        self._duel = duel
        self.chance = duel.chances()[-1]

    @property
    def plan(self) -> pl.DataFrame:
        return frame(self._plan())

    def to_dict(self) -> dict[str, Any]:
        figures = {"turns": len(self._duel.turns), "kill": self.chance, "by_turns": self._rows(), "plan": self._plan()}
        return self._common() | _attack_dict(self._duel) | figures

    def document(self) -> Document:
        return turns_document(self._setting, self._duel)

    def chart(self) -> Figure:
        from sim.report.charts.odds import budget_chart

        duel, chances = self._duel, self._duel.chances()
        title = report.attack_title(self._setting, duel.target, duel.ranged)
        panels = [(_("Chance to kill"), chances, True)]
        return budget_chart(title, report.caption(self.document()), range(1, len(chances) + 1), panels, _("turns"))

    def _plan(self) -> list[dict[str, Any]]:
        return [asdict(move) for move in (*self._duel.opening(), *self._duel.sequel())]

    def _rows(self) -> list[dict[str, Any]]:
        return [{"turns": turns, "kill": chance} for turns, chance in enumerate(self._duel.chances(), 1)]


class GuardOdds(_HeroOdds):
    """A hero's Guard against one attack. `table` has a row for each budget."""

    _stem = "guard"

    def __init__(self, setting: Setting, blow: Blow) -> None:
        super().__init__(setting)
        self._blow = blow

    def to_dict(self) -> dict[str, Any]:
        return self._common() | _blow_dict(self._blow)

    def document(self) -> Document:
        return report.guard_document(self._setting, self._blow)

    def chart(self) -> Figure:
        columns = {"wounds": _("Mean wounds"), "unhurt": _("Chance to be unhurt")}
        return self._chart(report.guard_title(self._setting, self._blow), columns, "unhurt")

    def _rows(self) -> list[dict[str, Any]]:
        return [asdict(guard) for guard in self._blow.guards]


class LockOdds(_HeroOdds):
    """A hero's tries at a lock. `table` has a row for each budget."""

    _stem = "lock"

    def __init__(self, setting: Setting, lock: Lock) -> None:
        super().__init__(setting)
        self._lock = lock

    def to_dict(self) -> dict[str, Any]:
        lock = self._lock
        return self._common() | {
            "difficulty": lock.difficulty,
            "hindering": lock.hindering,
            "plans": self._rows(),
            "by_total": [
                {"total": total, "chances": [plan.value for plan in plans]} for total, plans in lock.by_total.items()
            ],
        }

    def document(self) -> Document:
        return report.lock_document(self._setting, self._lock)

    def chart(self) -> Figure:
        return self._chart(report.lock_title(self._setting, self._lock), {"chance": _("Chance to open it")}, "chance")

    def _rows(self) -> list[dict[str, Any]]:
        return _plan_rows(self._lock.plans, "chance")
