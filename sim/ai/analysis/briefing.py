"""What policies work out about a scenario before any game is played."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from sim.ai.analysis.ability_profiles import AbilityProfile, Use, read_profile
from sim.ai.analysis.goal_tables import set_goals
from sim.ai.analysis.goals import Goals
from sim.ai.analysis.hazards import Hazards, is_ominous, read_hazards
from sim.ai.analysis.odds import OddsTable, chances, mean_past, tabulate
from sim.ai.analysis.script_trees import guarded_steps, tree
from sim.engine.machine import new_game
from sim.engine.state.codes import Edge, Side, Skill
from sim.engine.state.limits import MAX_ABILITIES, MAX_TILES, MAX_UNITS
from sim.engine.state.scenario import Scenario
from sim.engine.state.script import Aim, Effect, Op, Trigger
from sim.jit.bits import NONE, Bits, only
from sim.jit.records import Array, Long, Record, sparse
from sim.scenario.plans import PlanStep

_USUAL_ARMOR = 0.6  # of a hero, as a mean
_SPELL_MENACE = 1.5


class Briefing(Record):
    goals: Annotated[Array[Goals], 2]  # by Side
    profiles: Annotated[Array[AbilityProfile], MAX_ABILITIES]
    searches: Bits  # abilities that look for hidden things
    sited: Bits  # abilities that are no goal, and can be used only in certain areas
    improvisers: Bits  # models with an ability that must be tried to be judged
    boosters: Bits  # models with a spell that makes their friends' actions better
    keys: Bits
    hauls: Bits  # abilities, other than spells, by which a unit or an ally picks up a thing
    chests: Bits
    hostages: Bits  # things that can die and that nobody wants dead
    ways: Long  # the skills that change a route on this board
    rough: bool  # whether it has obstacles, gaps or falls
    particular: bool  # whether routes can differ between models with the same skills
    privileged: Bits  # models for which some passage is free
    hazards: Hazards
    ominous: bool  # whether a rule harms models, by where they stand, as a turn starts or ends
    menace: Annotated[Array[float], MAX_UNITS]  # the wounds that one model deals in one activation
    reinforces: Annotated[Array[int], MAX_TILES]  # points, if that is all that an event does
    odds: OddsTable


def _plain_reinforcement(scenario: Scenario, tile: int) -> int:
    points = 0
    for rule in (scenario.rules[index] for index in scenario.rules_on[Trigger.TILE]):
        condition = tree(scenario, rule.condition)
        if condition.op == Op.EQUAL and condition.operands[1].value != tile:
            continue
        for step, _ in guarded_steps(scenario, rule.program):
            if step.effect not in (Effect.REINFORCE, Effect.END):
                return 0
            points += tree(scenario, step.amount).estimate()
    return points


def _rate_units(briefing: Briefing, scenario: Scenario) -> None:
    game = new_game(scenario)
    for index in range(scenario.hero_count, scenario.unit_count):
        unit = scenario.units[index]
        briefing.menace[index] = mean_past(chances(game, briefing.odds, unit.melee or unit.ranged), _USUAL_ARMOR)
        if any(scenario.pieces[model].abilities & scenario.harmful for model in unit.models):
            briefing.menace[index] += _SPELL_MENACE


def _read_terrain(briefing: Briefing, scenario: Scenario) -> None:
    borders = [scenario.borders[index] for index in range(1, scenario.border_count)]
    perilous = any(border.edge in (Edge.DROP, Edge.GAP) for border in borders)
    briefing.rough = perilous or bool(scenario.obstacles)
    briefing.ways = Skill.FLYING | Skill.INTANGIBLE | Skill.WALL_WRECKER | Skill.CLIMB | Skill.LEAP * perilous
    wet = scenario.water_tag != NONE or any(scenario.areas[index].water for index in range(scenario.area_count))
    briefing.ways |= Skill.SWIMMING * wet
    read_hazards(briefing.hazards, scenario)
    briefing.ominous = is_ominous(scenario)
    briefing.privileged = Bits.of(model for border in borders for model in border.free_for)
    briefing.particular = briefing.rough or briefing.hazards.count > 0 or bool(briefing.privileged | scenario.wayward)


def _boosts_friends(scenario: Scenario, index: int, profile: AbilityProfile) -> bool:
    ability = scenario.abilities[index]
    for_friends = ability.aim == Aim.PIECE or tree(scenario, profile.victims).uses(Op.FRIENDS)
    return ability.spell and for_friends and profile.use in (Use.EMPOWER, Use.UPGRADE, Use.HASTE)


def brief(scenario: Scenario, plans: Mapping[Side, Sequence[PlanStep]]) -> Briefing:
    """Read-only from then on, so threads can share it."""
    briefing, sides = sparse(Briefing), (Side.HEROES, Side.OVERLORD)
    tabulate(briefing.odds, scenario)
    set_goals([briefing.goals[side] for side in sides], scenario, plans)
    for index in range(scenario.ability_count):
        read_profile(briefing.profiles[index], scenario, index)
        if _boosts_friends(scenario, index, briefing.profiles[index]):
            briefing.boosters |= Bits.of(m for m in scenario.models if index in scenario.pieces[m].abilities)
        if briefing.profiles[index].use == Use.FETCH and not scenario.abilities[index].spell:
            briefing.hauls |= only(index)
        if briefing.profiles[index].use == Use.SEARCH:
            briefing.searches |= only(index)
        elif index not in briefing.goals[Side.HEROES].actions | briefing.goals[Side.OVERLORD].actions:
            briefing.sited |= only(index if briefing.profiles[index].sites else NONE)
            if briefing.profiles[index].use == Use.UNKNOWN:
                briefing.improvisers |= Bits.of(m for m in scenario.models if index in scenario.pieces[m].abilities)
    for thing in scenario.things:
        spec = scenario.pieces[thing]
        briefing.keys |= spec.card.keys
        briefing.chests |= only(thing if spec.card.chest else NONE)
        if thing in scenario.fragile and spec.side == Side.NEITHER and not spec.smashable:
            briefing.hostages |= only(thing)
    for tile in range(scenario.tile_count):
        briefing.reinforces[tile] = _plain_reinforcement(scenario, tile) if scenario.tiles[tile] == NONE else 0
    _rate_units(briefing, scenario)
    _read_terrain(briefing, scenario)
    return briefing
