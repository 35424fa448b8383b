"""Selectors of tiles."""

from __future__ import annotations

from sim.engine.state.script import Op
from sim.jit.bits import Bits
from sim.messages import Message
from sim.scenario.compiler.scripts.algebra import NOTHING, Expr, apply, in_slot, members, number, union
from sim.scenario.compiler.scripts.scope import Scope
from sim.scenario.compiler.scripts.selectors import among, plain
from sim.scenario.language.phrases import TileFilter, Tiles
from sim.scenario.text.mistakes import KeyPath
from sim.scenario.text.spelling import fold

_RIVER = apply(Op.RIVER)


def tiles(scope: Scope, at: KeyPath, selector: Tiles) -> Expr:
    if isinstance(selector, list):
        return union([tiles(scope, (*at, index), name) for index, name in enumerate(selector)])
    return _named(scope, at, selector) if isinstance(selector, str) else _passing(scope, at, selector)


def tile_names(selector: Tiles | None) -> list[str]:
    """The names that a selector picks from."""
    if isinstance(selector, TileFilter):
        return tile_names(selector.is_)
    return [selector] if isinstance(selector, str) else selector or []


def _named(scope: Scope, at: KeyPath, name: str) -> Expr:
    build = scope.build
    slot, kind = scope.slots.get(fold(name), (0, None))
    if kind == "tile":
        return in_slot(slot)
    if name not in build.tiles and kind == "piece":
        build.refuse(
            at,
            Message('"{name}" is a model or a thing, not a tile', name=name),
            Message('For its tile, write { of = "{name}" }.', name=name),
        )
    elif name not in build.tiles and fold(name) == "tile":
        hint = Message("Only activated, has_acted and dredged supply it; choose_tile can name one.")
        build.refuse(at, Message('there is no "tile" at this point'), hint)
    elif name not in build.tiles and fold(name) == "tiles":
        return _RIVER
    else:
        return members(Bits.of(build.look_up(at, name, build.tiles, Message("unit or event")) or ()))
    return NOTHING


def _passing(scope: Scope, at: KeyPath, tests: TileFilter) -> Expr:
    everything, dredged = members(Bits.of(range(scope.build.record.tile_count))), apply(Op.DREDGED)
    chosen = tiles(scope, (*at, "is"), tests.is_) if tests.is_ is not None else everything if tests.state else _RIVER
    if tests.state:
        chosen &= {"river": _RIVER, "dredged": dredged, "aside": everything - _RIVER - dredged}[tests.state]
    if tests.except_ is not None:
        chosen -= tiles(scope, (*at, "except"), tests.except_)
    if tests.of is not None:
        chosen &= apply(Op.TILES_OF, among(scope, (*at, "of"), tests.of, "models"))
    if tests.face:
        chosen &= apply(Op.LIVE_TILES) if tests.face == "up" else _RIVER - apply(Op.LIVE_TILES)
    if tests.slot is not None:
        chosen &= apply(Op.NTH_TILE, _RIVER, plain(scope, (*at, "slot"), tests.slot))
    return apply(Op.NTH_TILE, chosen, number(1 if tests.end == "first" else -1)) if tests.end else chosen
