"""What results call the pieces, sides and codes of a game."""

from sim.engine.rules.river import BARRED, tile_price
from sim.engine.state.codes import Ending, Side, Space
from sim.engine.state.game import Game
from sim.report.language import Language, _, language
from sim.report.words.glossary import translated
from sim.scenario.load import LoadedScenario
from sim.scenario.names import Named, Names, named


def called(label: Named) -> str:
    return label.french if label.french and language() == Language.FRENCH else translated(label.name)


def kind_name(scenario: LoadedScenario, piece: int) -> str:
    """A piece's name, without the number that tells it from its copies."""
    label = scenario.names.pieces[piece]
    stem, _, number = called(label).rpartition(" ")
    twins = sum(called(other).rpartition(" ")[0] == stem for other in scenario.names.pieces)
    return stem if number.isdigit() and twins > 1 else called(label)


def titled(name: str, french: str | None, variant: str | None = None) -> str:
    """The title of a scenario or a board."""
    title = called(Named("", name, french))
    return f"{title} ({variant})" if variant else title


def side_name(side: int) -> str:
    return {Side.HEROES: _("Heroes"), Side.OVERLORD: _("Overlord"), Side.NEITHER: _("Nobody")}[Side(side)]


def ending_name(names: Names, ending: int) -> str:
    built_in: dict[int, str] = {
        Ending.TIME_OUT: _("Time ran out"),
        Ending.HEROES_DEAD: _("All heroes dead"),
        Ending.ROUND_CAP: _("Still going after the last round simulated"),
        Ending.STALLED: _("A side never ended its turn"),
    }
    among = (*names.units, *names.pieces, *names.areas, *names.counters)
    return built_in.get(ending) or translated(names.endings[ending].name, among)


def key_name(key: str, subject: str = "") -> str:
    """A key of a scenario file in the game's words, if it is one of the usual ones."""
    table, *path = key.split(".")
    who = path.pop(0) if len(path) > 1 and table != "event" else table
    text = {
        ("rounds",): _("Rounds"),
        ("overlord", "recovery"): _("The Overlord's recovery"),
        ("overlord", "reserve"): _("The Overlord's Reserve"),
        ("overlord", "fatigue"): _("The Overlord's Fatigue"),
        ("overlord", "river"): _("River"),
        ("heroes", "fatigue"): _("{who}: gems in Fatigue"),
        ("heroes", "gems"): _("{who}: gems"),
        ("units", "life"): _("{who}: life"),
        ("units", "armor"): _("{who}: armor"),
        ("units", "models"): _("{who}: models"),
        ("event", "reinforce", "points"): _("Reinforcement points"),
        ("events", "reinforce", "points"): _("{who}: reinforcement points"),
    }.get((table, *path))
    return text.format(who=translated(subject or named((), who).name)) if text else key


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


def shown_price(game: Game, slot: int) -> int | str:
    """Of the tile in a slot of the River."""
    price = tile_price(game, slot)
    return "\u00d7" if price == BARRED else price
