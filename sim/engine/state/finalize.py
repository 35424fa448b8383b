"""The two ends of filling a `Scenario`: its defaults, and the tables that follow from the rest. Plain Python."""

from collections.abc import Iterator
from itertools import pairwise

from sim.dice.pot import STANDARD_FACES
from sim.engine.state.codes import SHEET_SPACES, SKILLS, Ban, Counter, Edge, Right, Role, Side, Stat
from sim.engine.state.limits import FACES, MAX_HEROES, MAX_LINE, MAX_PIECES, MAX_UNITS
from sim.engine.state.pots import COLOURS, ORANGE, YELLOW
from sim.engine.state.scenario import NO_WAY, Scenario
from sim.engine.state.script import TRIGGERS, Choice, Effect, Facet, Instruction, Modifier, Op, Slot, Step, Trigger
from sim.jit.bits import EMPTY, NONE, Bits, only
from sim.jit.records import sparse

# How many operands the ops take, from each of these on
_OPERANDS = {Op.NOT: 1, Op.ADD: 2, Op.COUNT: 1, Op.ALL_AMONG: 2, Op.MEMBERS: 0, Op.UP_TO: 1, Op.WHEN: 2, Op.LANDING: 3}
# What these read changes only when the engine sets `game.stirred`.
_STEADY = {
    *(Op.NUMBER, Op.COUNTER, Op.ROUND, Op.ACTIVE_SIDE, Op.MEMBERS, Op.TAGGED, Op.PLACED, Op.HELD_BY, Op.HOLDERS),
    *(Op.NOT, Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.AT_LEAST, Op.EQUAL, Op.AND, Op.OR, Op.LESSER),
    *(Op.COUNT, Op.ALL_AMONG, Op.WHEN, Op.BOTH, Op.EITHER, Op.EXCEPT, Op.FRIENDS, Op.ENEMIES),
    *(Op.GREATER, Op.DIVIDE, Op.TRACK, Op.WITH_TRACK, Op.ON_SIDE, Op.SKILLED),
    *(Op.FACE, Op.SECRET_FACE, Op.FACE_DOWN, Op.FACE_UP, Op.SHOWING),
}
_OF_A_SLOT = (Op.SLOT, Op.IN_SLOT)


def blank_scenario() -> Scenario:
    """A scenario with nothing in it, and the rulebook's defaults."""
    scenario = sparse(Scenario)
    scenario.time_out = Side.OVERLORD
    scenario.border_count, scenario.water_tag = 1, NONE
    scenario.counters[Counter.ACTIVATIONS] = 2
    for colour, faces in enumerate(STANDARD_FACES):
        for index, face in enumerate(faces):
            scenario.faces[colour][index] = face
    for unit in range(MAX_UNITS):
        scenario.units[unit].guard = ORANGE
        scenario.units[unit].perception = YELLOW
    for hero in range(MAX_HEROES):
        sheet = scenario.sheets[hero]
        sheet.slowed_at[0] = sheet.slowed_at[1] = NONE
        for space in range(SHEET_SPACES):
            sheet.limits[space] = NONE
        for skill in range(SKILLS):
            sheet.lost_at[skill] = NONE
    for piece in range(MAX_PIECES):
        spec = scenario.pieces[piece]
        spec.unit = spec.area = spec.beyond = spec.holder = NONE
        spec.role, spec.side = Role.THING, Side.NEITHER
    return scenario


def finalize(scenario: Scenario) -> Scenario:
    """Work out the derived fields. Call it again after any change."""
    _sort_pieces(scenario)
    _join_areas(scenario)
    for area in range(scenario.area_count):
        _measure_from(scenario, area)
    for door in scenario.obstacles:
        _cut_sight(scenario, door)
    _index_scripts(scenario)
    _index_changes(scenario)
    for colour in range(COLOURS):
        scenario.means[colour] = sum(scenario.faces[colour][face] for face in range(FACES)) / FACES
    return scenario


def operand_count(op: int) -> int:
    return next((_OPERANDS[first] for first in reversed(_OPERANDS) if op >= first), 0)


def lay_shortcuts(scenario: Scenario, expression: int) -> None:
    ends: list[Instruction] = []
    for index, instruction in enumerate(instructions(scenario, expression), expression):
        if instruction.op in (Op.AND, Op.OR, Op.BOTH):
            ends[-2].shortcut = index
        ends[len(ends) - operand_count(instruction.op) :] = [instruction]


def instructions(scenario: Scenario, expression: int) -> Iterator[Instruction]:
    while (instruction := scenario.instructions[expression]).op != Op.END:
        yield instruction
        expression += 1


def steps(scenario: Scenario, program: int) -> Iterator[Step]:
    """Every step of a program, those of its branches and loops included."""
    last = program
    while program <= last:
        step = scenario.steps[program]
        yield step
        program += 1
        last = max(last, step.jump, program if step.effect != Effect.END else 0)


def _sort_pieces(scenario: Scenario) -> None:
    specs = [(piece, scenario.pieces[piece]) for piece in range(scenario.piece_count)]
    scenario.heroes = Bits.of(range(scenario.hero_count))
    scenario.allies = Bits.of(piece for piece, spec in specs if spec.role == Role.ALLY)
    scenario.things = Bits.of(piece for piece, spec in specs if spec.role == Role.THING)
    scenario.models = Bits.of(range(scenario.piece_count)) - scenario.things
    scenario.fragile = scenario.things & Bits.of(piece for piece, spec in specs if spec.life > 0)
    scenario.lockpicks = Bits.of(thing for thing in scenario.things if scenario.pieces[thing].card.lock_gems)
    scenario.obstacles = Bits.of(
        piece
        for piece, spec in specs
        if spec.card.blocks_movement or spec.card.blocks_sight or spec.card.move_cost or spec.card.door
    )
    for side in Side:
        scenario.sides[side] = scenario.models & Bits.of(piece for piece, spec in specs if spec.side == side)
    targets = scenario.fragile | scenario.sides[Side.NEITHER]
    for side in (Side.HEROES, Side.OVERLORD):
        smashed = Bits.of(piece for piece, spec in specs if spec.smashable or spec.side == 1 - side)
        scenario.foes[side] = scenario.sides[1 - side] | smashed & targets
    scenario.foes[Side.NEITHER] = scenario.sides[Side.HEROES] | scenario.sides[Side.OVERLORD]
    scenario.skills_in_play = 0
    for index in range(scenario.unit_count):
        unit = scenario.units[index]
        unit.models = Bits.of(piece for piece, spec in specs if spec.unit == index)
        unit.tiles = Bits.of(tile for tile in range(scenario.tile_count) if scenario.tiles[tile] == index)
        scenario.skills_in_play |= unit.skills


def _join_areas(scenario: Scenario) -> None:
    for index in range(1, scenario.border_count):
        border = scenario.borders[index]
        scenario.border_between[border.origin][border.to] = index
        if border.edge == Edge.GAP:
            scenario.areas[border.origin].gaps |= only(border.to)
        elif border.edge == Edge.PASSAGE:
            scenario.areas[border.origin].passages |= only(border.to)
        elif border.edge != Edge.NOTHING:
            scenario.areas[border.origin].neighbours |= only(border.to)
            scenario.areas[border.to].neighbours |= only(border.origin)


def _paths(scenario: Scenario, origin: int, within: Bits, walls: bool) -> dict[int, list[int]]:
    paths: dict[int, list[int]] = {origin: []}
    queue = [origin]
    for area in queue:
        for beyond in scenario.areas[area].neighbours & within:
            border = scenario.borders[scenario.border_between[area][beyond]]
            walled = border.edge == Edge.WALL and not border.covered
            if beyond not in paths and (walls or not walled):
                paths[beyond] = [*paths[area], beyond]
                queue.append(beyond)
    return paths


def _measure_from(scenario: Scenario, origin: int) -> None:
    area = scenario.areas[origin]
    area.sight |= only(origin)
    everywhere = Bits.of(range(scenario.area_count))
    if scenario.options.no_upward_sight:
        area.sight = Bits.of(to for to in area.sight if scenario.areas[to].elevation <= area.elevation)
    direct = _paths(scenario, origin, everywhere, walls=True)
    in_sight = _paths(scenario, origin, area.sight, walls=False)
    in_the_open = _paths(scenario, origin, everywhere, walls=False)
    for to in everywhere:
        scenario.distance[origin][to] = min(len(direct[to]), NO_WAY) if to in direct else NO_WAY
        line = scenario.lines[origin][to]
        if to == origin or line.drawn:
            continue
        if to in area.sight:
            path = min((way[to] for way in (in_sight, in_the_open) if to in way), key=len, default=direct.get(to, [to]))
        elif to in area.neighbours:  # in sight once the wall is wrecked
            path = [to]
        elif scenario.lends_sight:
            path = direct.get(to, [to])
        else:
            continue
        path = [*path[:-1][: MAX_LINE - 1], to]
        line.length = len(path)
        for index, crossed in enumerate(path):
            line.areas[index] = crossed


def _cut_sight(scenario: Scenario, door: int) -> None:
    spec = scenario.pieces[door]
    if not spec.card.blocks_sight or spec.beyond == NONE:
        return
    cuts = scenario.cuts[door]
    for origin in range(scenario.area_count):
        for to in scenario.areas[origin].sight | scenario.areas[origin].neighbours:
            line = scenario.lines[origin][to]
            path = [origin, *(line.areas[index] for index in range(line.length))]
            if {spec.area, spec.beyond} in map(set, pairwise(path)):
                cuts[origin] |= only(to)
                cuts[to] |= only(origin)


def _hurts(scenario: Scenario, program: int) -> bool:
    return any(step.effect == Effect.HURT for step in steps(scenario, program))


def _are_steady(scenario: Scenario, expressions: list[int]) -> bool:
    return all(term.op in _STEADY for expression in expressions for term in instructions(scenario, expression))


def _is_restless(scenario: Scenario, modifier: Modifier) -> bool:
    narrowing = (modifier.narrowing[facet] for facet in Facet)
    return not _are_steady(scenario, [modifier.who, modifier.condition, modifier.figure, *narrowing])


def _goes_by_company(scenario: Scenario, modifier: Modifier) -> bool:
    def is_steady_or_here(expression: int) -> bool:
        pairs = pairwise([Instruction(), *instructions(scenario, expression)])
        return all(
            term.op in (*_STEADY, Op.IN_SLOT) or (term.op, last.op, last.value) == (Op.PIECES_IN, Op.IN_SLOT, Slot.HERE)
            for last, term in pairs
        )

    steady = _are_steady(scenario, [modifier.who, *(modifier.narrowing[facet] for facet in Facet)])
    return steady and is_steady_or_here(modifier.condition) and is_steady_or_here(modifier.figure)


def _index_scripts(scenario: Scenario) -> None:
    rules = [scenario.rules[rule] for rule in range(scenario.rule_count)]
    modifiers = [scenario.modifiers[modifier] for modifier in range(scenario.modifier_count)]
    for trigger in range(TRIGGERS):
        scenario.rules_on[trigger] = Bits.of(index for index, rule in enumerate(rules) if rule.trigger == trigger)
    scenario.reactions = Bits.of(a for a in range(scenario.ability_count) if scenario.abilities[a].reaction)
    scenario.harmful = Bits.of(
        a for a in range(scenario.ability_count) if _hurts(scenario, scenario.abilities[a].program)
    )
    ambushes = scenario.reactions & scenario.harmful
    scenario.ambushers = Bits.of(model for model in scenario.models if scenario.pieces[model].abilities & ambushes)
    scenario.standing = Bits.of(index for index, modifier in enumerate(modifiers) if modifier.standing)
    watched = [scenario.victories[victory].condition for victory in range(scenario.victory_count)]
    watched += [rule.condition for rule in rules if rule.trigger == Trigger.WHENEVER]
    for modifier in modifiers:
        scenario.skills_in_play |= modifier.gains
        terms = instructions(scenario, modifier.condition)
        modifier.local = all(term.op not in _OF_A_SLOT or term.value == Slot.HERE for term in terms)
        modifier.by_company = _goes_by_company(scenario, modifier)
    scenario.restless = Bits.of(index for index in scenario.standing if _is_restless(scenario, modifiers[index]))
    scenario.watchful = not _are_steady(scenario, watched)


def _index_changes(scenario: Scenario) -> None:
    """What the scenario can change at all, so that a game pays for nothing else."""
    scenario.bans_in_play = scenario.rights_in_play = scenario.stats_in_play = 0
    scenario.wayward = EMPTY
    for piece in range(scenario.piece_count):
        scenario.bans_in_play |= scenario.pieces[piece].bans
    for index in range(scenario.modifier_count):
        modifier = scenario.modifiers[index]
        scenario.bans_in_play |= modifier.bans
        scenario.rights_in_play |= modifier.rights
        scenario.stats_in_play |= 1 << modifier.stat
        terms = (term for facet in Facet for term in instructions(scenario, modifier.narrowing[facet]))
        modifier.shifting = any(term.op != Op.MEMBERS for term in terms)
        bars = modifier.narrowed and (modifier.bans | modifier.lifts) & (Ban.MOVE | Ban.DOORS)
        passes = modifier.rights & (Right.OPEN_DOORS | Right.IGNORE_OBSTACLES)
        if bars or passes or modifier.stat in (Stat.MOVE_COST, Stat.LEAP_DIFFICULTY, Stat.PASSES_WALLS):
            scenario.wayward |= only(index)
    programs = [scenario.rules[rule].program for rule in range(scenario.rule_count)]
    programs += [scenario.abilities[ability].program for ability in range(scenario.ability_count)]
    every_step = [step for program in programs for step in steps(scenario, program)]
    effects = {step.effect for step in every_step}
    turned = any(step.effect == Effect.ACTIVATE and (step.extra or step.where) for step in every_step)
    scenario.feuds = turned or scenario.rights_in_play & Right.ATTACK_FRIENDS != 0
    scenario.tolls = Effect.TAX in effects or Effect.BAR in effects
    picks_tile = any(step.effect == Effect.CHOOSE and step.value == Choice.TILE for step in every_step)
    scenario.reorders = scenario.tolls or picks_tile
