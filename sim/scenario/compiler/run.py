"""The order in which a scenario is compiled."""

from __future__ import annotations

import zlib
from bisect import bisect_left

from sim.dice.pot import COLOUR_NAMES
from sim.engine.state.codes import Counter
from sim.engine.state.finalize import finalize
from sim.engine.state.limits import MAX_GEMS
from sim.engine.state.scenario import LABELS, PieceSpec
from sim.engine.state.script import Ability
from sim.jit.records import Array
from sim.messages import Message
from sim.scenario.boards import lay_out
from sim.scenario.compiler.abilities import compile_abilities
from sim.scenario.compiler.build import SIDES, Build
from sim.scenario.compiler.deals import add_tokens, compile_deals
from sim.scenario.compiler.declarations import declare
from sim.scenario.compiler.figures import compile_figures
from sim.scenario.compiler.ground import compile_exemptions, compile_ground
from sim.scenario.compiler.modifiers import add_change, complete_change, make_standing
from sim.scenario.compiler.namesakes import warn_of_namesakes
from sim.scenario.compiler.roster import Roster
from sim.scenario.compiler.scenery import compile_scenery
from sim.scenario.compiler.scripts.conditions import condition
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import pieces
from sim.scenario.compiler.shorthands import compile_shorthands
from sim.scenario.compiler.triggers import compile_rules
from sim.scenario.compiler.victory import ENDINGS, compile_plans, compile_victory
from sim.scenario.files import CARD_KINDS
from sim.scenario.models.scenario import ScenarioFile
from sim.scenario.models.terrain import BoardPart
from sim.scenario.names import named
from sim.scenario.plans import Plans
from sim.scenario.text.document import Document
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_RED_DIE = "No source confirms how often each face of the red die appears; 0 1 1 2 2 3 is used."


def compile_scenario(document: Document, model: ScenarioFile, brief_endings: bool) -> tuple[Build, Plans]:
    """Raises every mistake that the document has gathered."""
    parts: list[tuple[KeyPath, BoardPart]] = [(("board", "base"), model.board.base)] if model.board.base else []
    build = Build(document, model, lay_out(document, [*parts, (("board",), model.board)]))
    build.brief_endings = brief_endings
    build.names.endings.extend(ENDINGS.values())
    _compile_settings(build)
    compile_ground(build)

    roster = Roster(build)
    compile_figures(build, roster)
    scenery = compile_scenery(build, roster)
    add_tokens(build, roster)
    roster.finish()

    declare(build, roster)
    compile_exemptions(build)
    compile_deals(build)
    _compile_standing(build)
    compile_abilities(build)
    compile_shorthands(build, roster, scenery)
    compile_rules(build)
    compile_victory(build)
    plans = compile_plans(build)

    document.raise_mistakes()
    finalize(build.record)
    _label(build.record.pieces, _piece_keys(build))
    _label(build.record.abilities, [name.id for name in build.names.abilities])
    _gather_caveats(build)
    _warn_of_idle_settings(build)
    warn_of_namesakes(build, roster)
    return build, plans


def _piece_keys(build: Build) -> list[str]:
    """A model goes by its unit's number, since the unit's key may be its card's name in either language."""
    record = build.record
    units = [record.pieces[piece].unit for piece in range(record.piece_count)]
    return [
        f"{units[piece]}:{units[:piece].count(units[piece])}" if piece in record.models else name.id
        for piece, name in enumerate(build.names.pieces)
    ]


def _label(specs: Array[PieceSpec] | Array[Ability], keys: list[str]) -> None:
    free = list(LABELS)
    for index, key in enumerate(keys):
        wanted = LABELS[zlib.crc32(key.encode()) % len(LABELS)]
        specs[index].label = free.pop(bisect_left(free, wanted) % len(free))


def _compile_settings(build: Build) -> None:
    model, record, overlord = build.model, build.record, build.model.overlord
    record.first, record.rounds = SIDES[model.first], model.rounds or 0
    for option, chosen in model.rules or ():
        if option not in ("cheap_teleportation", "upward_sight"):  # matters of a spell's cost and of the board
            setattr(record.options, option, chosen)
    for colour, word in enumerate(COLOUR_NAMES):
        for index, face in enumerate(sorted(getattr(model.dice, word, None) or ())):
            record.faces[colour][index] = face
    record.overlord_reserve, record.overlord_fatigue = overlord.reserve, overlord.fatigue
    record.overlord_aside = overlord.aside
    record.counters[Counter.RECOVERY], record.counters[Counter.ACTIVATIONS] = overlord.recovery, overlord.activations
    if overlord.reserve + overlord.fatigue + overlord.aside > MAX_GEMS:
        build.refuse(
            ("overlord", "reserve"), Message("the Overlord can have at most {most} gems in all", most=MAX_GEMS)
        )
    if record.options.occupied_blocks_sight and not build.board.lines:
        cause = Message(
            "occupied_blocks_sight changes nothing: this board does not say which areas its lines of sight cross"
        )
        hint = Message("List them in board.sight_lines.")
        build.warn(("rules", "occupied_blocks_sight"), cause, hint)


def _compile_standing(build: Build) -> None:
    changes = [(named(("modifiers", key), key, each.name), each) for key, each in build.model.modifiers.items()]
    added = [add_change(build, label, change) for label, change in changes]  # first, as one may name another
    for (label, change), indices in zip(changes, added, strict=True):
        scope = Scope(build, label)
        truth = condition(scope.knowing("actor", "here"), (*label.key, "while"), change.while_)
        bearers = pieces(scope, (*label.key, "who"), change.who)
        complete_change(scope, label.key, change, indices, bearers)
        make_standing(build, indices, bearers, truth)


def _warn_of_idle_settings(build: Build) -> None:
    """A file may hold spare cards, but a setting for a card that is not in play is surely a slip."""
    model = build.model
    in_play = {fold(kit.label.id) for kit in build.kits}
    in_play |= {fold(hero.sheet or "") for hero in model.heroes.values()}
    in_play |= {fold(unit.tile or "") for unit in (*model.allies.values(), *model.units.values())}
    for kind in CARD_KINDS:
        for name in getattr(model, kind):
            if fold(name) not in in_play and build.document.origin((kind, name))[0].label.startswith("--set"):
                cause = Message('"{name}" is not in this scenario, so this changes nothing', name=name)
                build.warn((kind, name), cause)


def _gather_caveats(build: Build) -> None:
    estimates = {"Estimated": build.model.estimated, build.board.name: build.board.estimated}
    first = [f"{subject}: {text.strip().rstrip('.')}." for subject, text in estimates.items() if text]
    last = [_RED_DIE] if build.rolls_red and not (build.model.dice and build.model.dice.red) else []
    build.caveats = list(dict.fromkeys([*first, *build.caveats, *last]))
