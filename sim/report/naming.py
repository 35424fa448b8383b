"""What results call the pieces, sides and codes of a game."""

from sim.engine.codes import Ending, Side, Space
from sim.report.language import _
from sim.scenario.names import Named, Names


def called(named: Named) -> str:
    return named.name


def side_name(side: int) -> str:
    return {Side.HEROES: _("Heroes"), Side.OVERLORD: _("Overlord"), Side.NEITHER: _("Nobody")}[Side(side)]


def ending_name(names: Names, ending: int) -> str:
    built_in: dict[int, str] = {
        Ending.TIME_OUT: _("Time ran out"),
        Ending.HEROES_DEAD: _("All heroes dead"),
        Ending.ROUND_CAP: _("Still going after the last round simulated"),
        Ending.STALLED: _("A side never ended its turn"),
    }
    return built_in.get(ending) or called(names.endings[ending])


def space_name(space: int) -> str:
    return {
        Space.MELEE: _("Melee Attack"),
        Space.RANGED: _("Ranged Attack"),
        Space.GUARD: _("Guard"),
        Space.MANIPULATION: _("Manipulation"),
        Space.MOVE: _("Move"),
        Space.REROLL: _("Reroll"),
        Space.SPELL: _("Spell"),
        Space.ALLY: _("Ally"),
        Space.TILE: _("Tile"),
        Space.OTHER: _("Other"),
    }[Space(space)]
