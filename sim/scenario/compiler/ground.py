"""Areas, borders and lines of sight."""

from __future__ import annotations

from sim.engine.state.codes import Edge
from sim.engine.state.limits import MAX_BORDERS
from sim.jit.bits import NONE, Bits, only
from sim.messages import Message
from sim.scenario.boards import Way
from sim.scenario.catalog import load_catalog
from sim.scenario.compiler.build import Build
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import fixed_pieces
from sim.scenario.models.terrain import Border
from sim.scenario.names import Named
from sim.scenario.text.spelling import Index

_EDGES = {
    "open": Edge.OPEN,
    "doorway": Edge.OPEN,
    "rubble": Edge.OPEN,
    "flap": Edge.FLAP,
    "wooden-wall": Edge.WALL,
    "wall": Edge.WALL,
    "window": Edge.WALL,
    "climb": Edge.CLIMB,
    "drop": Edge.DROP,
    "leap": Edge.GAP,
    "cliff": Edge.CLIFF,
    "passage": Edge.PASSAGE,
}
_INTO_CLOSED = {Edge.WALL: Edge.WALL, Edge.GAP: Edge.NOTHING, Edge.PASSAGE: Edge.NOTHING}
_USUAL_COSTS = {"flap": 1, "rubble": 2, "passage": 2}


def compile_ground(build: Build) -> None:
    board, record = build.board, build.record
    for label, area in zip(board.names, board.areas, strict=True):
        spec = record.areas[build.add("areas", label)]
        spec.capacity = 0 if area.closed else area.capacity
        spec.elevation, spec.indoors, spec.water = area.elevation, area.indoors, area.water
        spec.ramp, spec.platform = area.stairs, area.furniture
        spec.deadly, spec.slush = area.deadly and area.water, area.slush
        if area.deadly and not area.water:
            build.warn(
                (*label.key, "deadly"), Message("deadly changes nothing on dry ground"), Message("Add water = true.")
            )
    record.area_count = len(board.areas)
    record.unstable = Bits.of(number for number, area in enumerate(board.areas) if area.unstable)
    if not board.areas:
        build.refuse(
            ("board",),
            Message("the board has no areas"),
            Message('Name one, as in board = "inn", or add areas = { ... }.'),
        )
    for (origin, to), border in board.borders.items():
        _add_border(build, (origin, to), border)
        if (to, origin) not in board.borders and border.kind not in ("leap", "passage"):
            _add_border(build, (to, origin), _way_back(border))
    if build.model.rules and build.model.rules.upward_sight:
        _add_upward_sight(build)
    for origin, to in board.sight:
        record.areas[origin].sight |= only(to)
    for (origin, to), crossed in board.lines.items():
        line = record.lines[origin][to]
        line.drawn, line.length = True, len(crossed) + 1
        for index, area_crossed in enumerate([*crossed, to]):
            line.areas[index] = area_crossed
    _name_regions(build)


def compile_exemptions(build: Build) -> None:
    """Whom the ground spares, once the models have their names."""
    board, record, heroes = build.board, build.record, build.model.heroes
    for spec in (record.borders[index] for index in range(1, record.border_count)):
        if (border := board.borders.get(way := (spec.origin, spec.to))) and border.free_for:
            scope = Scope(build, Named("passage", "Passage"))
            spec.free_for = fixed_pieces(scope, (*board.stated_at[way], "free_for"), list(border.free_for))
    if any(area.slush for area in board.areas):
        known = Index(dict.fromkeys([*load_catalog().sheets, *build.model.sheets], Bits()))
        for number, (written, hero) in enumerate(heroes.items()):
            for name in filter(None, (written, hero.sheet)):
                known.add(name, known.get(name, Bits()) | only(number))
        record.mired = Bits.of(range(len(heroes)))
        for name, at in board.slush_spares.items():
            record.mired -= build.look_up(at, name, known, Message("hero")) or Bits()


def _add_upward_sight(build: Build) -> None:
    sight, levels = build.board.sight, [area.elevation for area in build.board.areas]
    sight |= {(lower, upper) for upper, lower in sight if levels[upper] > levels[lower]}
    if build.record.options.no_upward_sight:
        cause = Message("upward_sight changes nothing beside no_upward_sight")
        build.warn(("rules", "upward_sight"), cause, Message("Keep one of the two."))


def _way_back(border: Border) -> Border:
    return Border.model_construct(kind="cliff" if border.kind == "drop" else "open")


def _add_border(build: Build, way: Way, border: Border) -> None:
    record = build.record
    if record.border_count == MAX_BORDERS:
        build.too_many(("board", "borders"), MAX_BORDERS // 2 - 1, Message("borders"))
    spec = record.borders[record.border_count]
    record.border_count += 1
    over = build.board.leapt_over.get(way, [])
    spec.origin, spec.to = way
    spec.edge = _EDGES[border.kind]
    spec.cost = _USUAL_COSTS.get(border.kind, 0) if border.cost is None else border.cost
    spec.climbers_waive = border.kind == "rubble"
    spec.wreckable = border.wreckable or border.kind == "wooden-wall"
    spec.covered, spec.secret = border.kind in ("window", "passage"), border.secret
    spec.fall, spec.soft_fall = build.pot(border.fall), build.pot(border.fall_with_leap or border.fall)
    spec.over = over[0] if over else NONE
    if border.kind == "leap":
        spec.cost += max(len(over), 1) + 1  # one point for each border passed
        spec.difficulty = 1 if border.difficulty is None else border.difficulty
        if border.difficulty is None:
            build.caveats.append("Some leaps have no stated difficulty; 1 is used.")
    if build.board.areas[spec.to].closed:
        spec.edge = _INTO_CLOSED.get(Edge(spec.edge), Edge.CLIFF)
        spec.wreckable = False


def _name_regions(build: Build) -> None:
    board = build.board
    for number, label in enumerate(board.names):
        if label.id in ("anywhere", "here", "from"):
            build.refuse(
                label.key,
                Message('"{id}" is a word of the rule language', id=label.id),
                Message("Choose another word."),
            )
        build.regions.add(label.id, only(number), (board.long_ids.get(number), label.name, label.french))
    tagged: dict[str, list[int]] = {word: [] for word in ("anywhere", "edge", "indoors", "outdoors", "water")}
    for number, area in enumerate(board.areas):
        flags = {"anywhere": not area.closed, "outdoors": not area.indoors}
        flags |= {"edge": area.edge, "indoors": area.indoors, "water": area.water}
        for word in [*(word for word, on in flags.items() if on), *area.tags]:
            tagged.setdefault(word, []).append(number)
    for word, areas in tagged.items():
        if word not in board.numbers:  # an area's own name wins
            build.regions.add(word, build.regions.get(word, Bits()) | Bits.of(areas))
