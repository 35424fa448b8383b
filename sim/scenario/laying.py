"""Several boards side by side, as one."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sim.scenario.models.terrain import Laid
from sim.scenario.names import Named, named
from sim.scenario.text.spelling import fold

if TYPE_CHECKING:
    from sim.scenario.boards import Board

_APART = 2  # centimetres between two boards that do not say where they lie


@dataclass(frozen=True)
class Part:
    label: Named  # its id is the board's key in `boards`
    laid: Laid
    board: Board
    kept: list[int]  # its areas, but for those left out

    @classmethod
    def of(cls, label: Named, laid: Laid, board: Board, left_out: set[int]) -> Part:
        label = named(label.key, label.id, laid.name or board.name, laid.french or laid.name or board.french)
        return cls(label, laid, board, [number for number in range(len(board.areas)) if number not in left_out])

    def extent(self) -> complex:
        """In centimetres. What lies beyond the last area kept is cut off."""
        corners = [corner for number in self.kept for corner in self.board.outlines.get(number, [100 + 100j])]
        if len(self.kept) == len(self.board.areas) or not corners:
            return self.board.size
        return _scaled(complex(max(c.real for c in corners), max(c.imag for c in corners)), self.board.size) / 100


def lay_together(whole: Board, parts: list[Part]) -> None:
    """An area keeps its id unless two boards have it. With its board's key before it, an id always serves."""
    offsets, size = list[complex](), 0j
    for part in parts:
        offsets.append(complex(*part.laid.at) if part.laid.at else size.real + _APART * bool(offsets))
        far = offsets[-1] + part.extent()
        size = complex(max(size.real, far.real), max(size.imag, far.imag))
    whole.size = complex(max(size.real, 10), max(size.imag, 10))
    uses = Counter(fold(part.board.names[number].id) for part in parts for number in part.kept)
    for part, offset in zip(parts, offsets, strict=True):
        _add(whole, part, offset, {name for name, count in uses.items() if count > 1})
    whole.name = " + ".join(part.label.name for part in parts)
    whole.french = " + ".join(part.label.french or part.label.name for part in parts)
    whole.sources = list(dict.fromkeys(source for part in parts for source in part.board.sources))
    whole.estimated = "; ".join(dict.fromkeys(filter(None, (part.board.estimated for part in parts)))) or None


def _add(whole: Board, part: Part, offset: complex, shared: set[str]) -> None:
    board, key = part.board, part.label

    def moved(spot: complex) -> complex:
        centimetres = offset + _scaled(spot, board.size) / 100
        return 100 * complex(centimetres.real / whole.size.real, centimetres.imag / whole.size.imag)

    def moved_pair(x: float, y: float) -> list[float]:
        spot = moved(complex(x, y))
        return [spot.real, spot.imag]

    numbers = {old: new for new, old in enumerate(part.kept, len(whole.areas))}
    for old, new in numbers.items():
        area, label = board.areas[old], board.names[old]
        long_id = f"{key.id}-{label.id}"
        changes: dict[str, object] = {"tags": [*area.tags, key.id]}
        if area.x is not None and area.y is not None:
            changes |= zip("xy", moved_pair(area.x, area.y), strict=True)
        if fold(label.id) in shared:
            french = f"{label.french or label.name}, {key.french or key.name}"
            label = replace(label, id=long_id, name=f"{label.name}, {key.name}", french=french)
            changes |= {"name": label.name, "french": french}
        whole.areas.append(area.model_copy(update=changes))
        whole.names.append(label)
        whole.numbers.add(label.id, new, (long_id, label.name, label.french))
        whole.long_ids[new] = long_id
        if old in board.outlines:
            whole.outlines[new] = list(map(moved, board.outlines[old]))

    def renumbered(areas: list[int]) -> list[int]:
        return [numbers[area] for area in areas if area in numbers]

    pairs = {(one, other): (numbers[one], numbers[other]) for one in numbers for other in numbers}
    for way, border in board.borders.items():
        if way in pairs:
            whole.borders[pairs[way]] = border.model_copy(update={"at": moved_pair(*border.at)} if border.at else {})
            whole.leapt_over[pairs[way]] = renumbered(board.leapt_over[way])
            whole.stated_at[pairs[way]] = board.stated_at[way]
    whole.slush_spares |= board.slush_spares
    whole.sight |= {pairs[way] for way in board.sight if way in pairs}
    whole.lines |= {pairs[way]: renumbered(crossed) for way, crossed in board.lines.items() if way in pairs}
    whole.captions += [each.model_copy(update={"at": moved_pair(*each.at)}) for each in board.captions]


def _scaled(spot: complex, size: complex) -> complex:
    return complex(spot.real * size.real, spot.imag * size.imag)
