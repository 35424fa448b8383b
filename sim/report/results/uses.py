"""How often each item, spell, action and rule is used."""

from __future__ import annotations

from collections import Counter, defaultdict

from sim.engine.state.codes import Place
from sim.report.language import _
from sim.report.results.run_tables import RunTables
from sim.report.words.naming import kind_name

RARE = 0.01  # times in a game
FEWEST_GAMES = 300  # in which "never" means under one game in a hundred, 19 times in 20

_WRITTEN_RULES = {"event": False, "events": False, "special": True}  # the others stand behind a shorthand


def uses(tables: RunTables) -> dict[tuple[str, str], float]:
    """By kind and name, with the copies of an item together; the most used of each kind first."""
    found, things = defaultdict[str, Counter[str]](Counter), _things(tables)
    for row in tables.rows("items"):
        if row["used"] is not None:
            found[_("item")][things[row["item"]]] += row["used"]
    for row in tables.rows("abilities"):
        name = tables.names("abilities")[row["ability"]]
        kind = _("spell") if row["spell"] else _("item") if name in things.values() else _("action")
        found[kind][name] += row["used"]
    rules = tables.names("rules")
    for label, row in zip(tables.scenario.names.rules, tables.rows("rules"), strict=True):
        if label.key and label.key[0] in _WRITTEN_RULES:
            kind = _("special rule") if _WRITTEN_RULES[str(label.key[0])] else _("event")
            found[kind][rules[label.id]] += row["applied"]
    owners = tables.names("abilities") | rules
    for row in tables.rows("options"):
        option = tables.names("options")[row["option"]]
        name = _("{rule}: {option}").format(rule=owners[row["rule"]], option=option) if row["rule"] else option
        found[_("choice")][name] += row["chosen"]
    return {(kind, name): times for kind, counts in found.items() for name, times in counts.most_common()}


def takings(tables: RunTables) -> Counter[str]:
    """How often each item is found, picked up or handed over."""
    taken, things = Counter[str](), _things(tables)
    for row in tables.rows("items"):
        taken[things[row["item"]]] += row["taken"]
    return taken


def neglected(tables: RunTables) -> tuple[list[tuple[str, str]], list[str]]:
    """What was rarely used, by kind and name; and apart, the items that hardly ever came into anybody's hands."""
    if tables.games < FEWEST_GAMES:
        return [], []
    scenario, tiles = tables.scenario, tables.names("tiles")
    pieces = scenario.record.pieces
    held = {kind_name(scenario, thing) for thing in scenario.record.things if pieces[thing].place == Place.HELD}
    untaken = [name for name, times in takings(tables).items() if times < RARE and name not in held]
    counted = {(_("tile"), tiles[row["tile"]]): row["activations"] for row in tables.rows("tiles")} | uses(tables)
    unused = [(kind, name) for (kind, name), times in counted.items() if times < RARE]
    apart = {*untaken, *_cargo(tables)}
    return [(kind, name) for kind, name in unused if kind != _("item") or name not in apart], untaken


def _cargo(tables: RunTables) -> set[str]:
    """What has no use of its own, though it can be thrown like anything else."""
    scenario = tables.scenario
    cards = {kind_name(scenario, thing): scenario.record.pieces[thing].card for thing in scenario.record.things}
    plain = {name for name, card in cards.items() if not (card.melee or card.ranged or card.guard or card.blast)}
    return plain - set(tables.names("abilities").values())


def _things(tables: RunTables) -> dict[str, str]:
    scenario = tables.scenario
    return {scenario.names.pieces[thing].id: kind_name(scenario, thing) for thing in scenario.record.things}
