"""`conan-sim odds`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import sim
from sim.cli.options import FormatOption, OutOption
from sim.cli.output import show, tell_written
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.result import Format

if TYPE_CHECKING:
    from sim.api.odds.result import OddsResult

Given = dict[str, Any]  # the options that were given, by the api's names for them

_MODIFIERS = {"rerolls", "support", "hindering", "unarmed", "armor", "vs", "repeat", "lowest", "faces", "fractions"}
_HERO = {"hero", "weapon", "items", "gems", "hindering", "support", "faces"}
_FLAGS = {"pots": Message("a pot"), "items": "--item"}


def _number(help: str) -> Any:
    return Option(metavar="N", help=help)


def _name(*flags: str, help: str) -> Any:
    return Option(*flags, metavar="NAME", help=help)


def command(
    pots: Annotated[
        list[str] | None,
        typer.Argument(metavar="[POT]...", help='Such as 2R+1Y~, RRY* or "2 rouges 1 jaune". ~ is a free reroll.'),
    ] = None,
    rerolls: Annotated[list[int] | None, _number(help="Paid rerolls. Repeat it to give each pot its own.")] = None,
    support: Annotated[bool, Option("--support", help="One free reroll of any die, from a friend.")] = False,
    need: Annotated[int | None, _number(help="Play for this result, and say which die to reroll.")] = None,
    hindering: Annotated[int | None, _number(help="Take this off the total.")] = None,
    unarmed: Annotated[bool, Option("--unarmed", help="Take 2 off the total.")] = False,
    armor: Annotated[int | None, _number(help="The target's fixed armor.")] = None,
    vs: Annotated[str | None, Option(metavar="POT", help="The defender's Guard or armor dice.")] = None,
    repeat: Annotated[int | None, _number(help="Sum this many separate attacks.")] = None,
    lowest: Annotated[bool, Option("--lowest", help="Play for the lowest result: falls, poison.")] = False,
    faces: Annotated[list[str] | None, Option(metavar="DIE", help="Other faces, as in R=0,1,1,2,3,3.")] = None,
    sample: Annotated[int | None, _number(help="Show this many real rolls beside the exact values.")] = None,
    seed: Annotated[int | None, _number(help="The seed for --sample.")] = None,
    grid: Annotated[bool, Option("--grid", help="A table by colour, number of dice and target.")] = False,
    up_to: Annotated[int | None, _number(help="The most dice in the grid; 6 by default.")] = None,
    sheet: Annotated[bool, Option("--sheet", help="A reference sheet; with --out, a one-page PDF.")] = False,
    hero: Annotated[str | None, _name(help="A hero from the catalog, for --target, --attacker or --lock.")] = None,
    target: Annotated[str | None, _name(help="The unit that the hero attacks.")] = None,
    attacker: Annotated[str | None, _name(help="The unit that the hero guards against.")] = None,
    lock: Annotated[int | None, _number(help="The difficulty of the lock that the hero picks.")] = None,
    weapon: Annotated[list[str] | None, _name(help="The hero's weapon; twice with Ambidextrous.")] = None,
    items: Annotated[
        list[str] | None, _name("--item", help="Anything else carried: armor, a shield. Repeatable.")
    ] = None,
    gems: Annotated[int | None, _number(help="Gems in the hero's Reserve; all of them by default.")] = None,
    life: Annotated[int | None, _number(help="The target's life; 1 by default.")] = None,
    turns: Annotated[
        int | None, _number(help="The chance to kill the target within this many turns, and the plan.")
    ] = None,
    overlord_gems: Annotated[int | None, _number(help="Gems that the Overlord may spend on Guard and rerolls.")] = None,
    ranged: Annotated[bool, Option("--ranged", help="Throw a weapon that also serves in melee.")] = False,
    higher: Annotated[bool, Option("--higher", help="The hero shoots from higher ground.")] = False,
    fractions: Annotated[bool, Option("--fractions", help="Exact fractions instead of percentages.")] = False,
    format: FormatOption = Format.TABLE,
    out: OutOption = None,
) -> None:
    """Exact odds of dice, under the best rerolls.

    \b
    conan-sim odds 2R+1Y~
    conan-sim odds 5R --need 10 --rerolls 3
    conan-sim odds 3R 2R --rerolls 0 --rerolls 1
    conan-sim odds --hero conan --weapon battle-axe --target giant-snake --life 8
    conan-sim odds --hero hadrathus --weapon dagger --target zogar-sag --life 5 --turns 4
    """
    given = {name: value for name, value in locals().items() if value is not None and value is not False}
    result = _answer({name: value for name, value in given.items() if name not in ("format", "out")})
    show(result, format)
    if out is not None:
        tell_written(result.save(out))


def _answer(given: Given) -> "OddsResult":
    # The option that picks each kind of table, the others that it takes, and what makes it.
    kinds: list[tuple[str, set[str], Callable[..., OddsResult]]] = [
        ("target", _HERO | {"life", "armor", "overlord_gems", "ranged", "higher", "turns"}, _attack),
        ("attacker", _HERO | {"overlord_gems"}, _guard),
        ("lock", _HERO, _lock),
        ("sheet", {"faces", "fractions"}, _sheet),
        ("grid", _MODIFIERS | {"pots", "up_to"}, _grid),
        ("pots", _MODIFIERS | {"need", "sample", "seed"}, _pots),
    ]
    for kind, takes, make in kinds:
        if kind in given:
            if strangers := [name for name in given if name not in {kind, *takes}]:
                raise InputError(
                    Message("{flag} does not go with {other}", flag=_flag(strangers[0]), other=_flag(kind))
                )
            if "hero" in takes and "hero" not in given:
                raise InputError(Message("{flag} needs --hero", flag=_flag(kind)))
            return make(**given | {"faces": _faces(given.get("faces", [])) or None})
    if "hero" in given:
        raise InputError(Message("--hero needs --target UNIT, --attacker UNIT or --lock DIFFICULTY"))
    raise InputError(Message("give a pot, as in `conan-sim odds 2R+1Y~`, or one of --grid, --sheet and --hero"))


def _flag(name: str) -> str:
    return _FLAGS.get(name, f"--{name.replace('_', '-')}")


def _attack(**given: Any) -> "OddsResult":
    return sim.attack_odds(**given)


def _guard(weapon: tuple[str, ...] = (), items: tuple[str, ...] = (), **given: Any) -> "OddsResult":
    return sim.guard_odds(items=[*weapon, *items], **given)


def _lock(lock: int, weapon: tuple[str, ...] = (), items: tuple[str, ...] = (), **given: Any) -> "OddsResult":
    return sim.lock_odds(difficulty=lock, items=[*weapon, *items], **given)


def _sheet(sheet: bool, **given: Any) -> "OddsResult":
    return sim.odds_sheet(**given)


def _grid(grid: bool, pots: tuple[str, ...] = (), rerolls: tuple[int, ...] = (0,), **given: Any) -> "OddsResult":
    if len(rerolls) > 1:
        raise InputError(Message("--grid takes --rerolls once"))
    return sim.odds_grid(*_rejoined(pots), rerolls=rerolls[0], **given)


def _pots(pots: tuple[str, ...], rerolls: tuple[int, ...] = (0,), **given: Any) -> "OddsResult":
    pots = _rejoined(pots)
    columns = max(len(pots), len(rerolls))
    if {len(pots), len(rerolls)} - {1, columns}:
        raise InputError(Message("give --rerolls once, or once for each of the {count} pots", count=len(pots)))
    if "seed" in given and "sample" not in given:
        raise InputError(Message("--seed needs --sample: exact odds involve no chance"))
    if columns > 1 and "sample" in given:
        raise InputError(Message("--sample takes one pot at a time"))
    results = [sim.odds(pots[at % len(pots)], rerolls=rerolls[at % len(rerolls)], **given) for at in range(columns)]
    return results[0] if columns == 1 else sim.odds_side_by_side(*results)


def _rejoined(words: tuple[str, ...]) -> tuple[str, ...]:
    """The shell splits `2 red 1 yellow` and `2r + y~` into words. A lone count or sign shows that they are one pot."""
    split = any(re.fullmatch(r"[1-9][0-9]*|[+~*].*|.*\+|and|et", word) for word in words)
    return (" ".join(words),) if split else words


def _faces(dice: list[str]) -> dict[str, list[int]]:
    faces: dict[str, list[int]] = {}
    for die in dice:
        found = re.fullmatch(r"([^=]+)=\s*([0-9]{1,3}(?:[, ]+[0-9]{1,3})*)\s*", die)
        if found is None:
            raise InputError(Message("--faces {die}: give a colour and its six faces, as in R=0,1,1,2,3,3", die=die))
        if found[1] in faces:
            raise InputError(Message("--faces gives {found} twice", found=found[1]))
        faces[found[1]] = [int(face) for face in re.findall("[0-9]+", found[2])]
    return faces
