"""What a result says, in no format yet. All text here is plain text: each renderer escapes it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from sim.report.language import localized

_NOISE = 10  # digits past the last one shown, from which a float's are only its own error


@dataclass(frozen=True)
class Number:
    """A figure that people see rounded, and that CSV gives in full.

    A tie goes to the even digit, however the figure was worked out. So a share and its complement always add up.
    """

    value: float | Fraction
    digits: int = 2
    signed: bool = False

    def __str__(self) -> str:
        return localized(self._english())

    def _english(self) -> str:
        meant = Decimal(f"{float(self.value):.{self.digits + _NOISE}f}")
        return f"{meant:{'+' if self.signed else ''}z.{self.digits}f}"


@dataclass(frozen=True)
class Percent(Number):
    """A share from 0 to 1, which CSV leaves so. Only the impossible reads 0% and only the certain 100%."""

    rounded: Fraction | None = None  # what is shown in its place, so that it adds up with others

    def _english(self) -> str:
        text = Number(100 * (self.value if self.rounded is None else self.rounded), self.digits, self.signed)._english()
        step = 10**-self.digits
        if not self.signed and 0 < self.value < 1:
            if float(text) == 0:
                return f"<{step:.{self.digits}f}%"
            if float(text) == 100:
                return f">{100 - step:.{self.digits}f}%"
        return f"{text}%"


# Text aligns left and figures right. A `Fraction` prints as one; None is an empty cell.
Cell = str | int | Fraction | Number | None


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Note(Paragraph):
    """A paragraph without which the figures would mislead. The command line prints it even beside CSV."""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    """Lines to be kept as they are, in a fixed-width font."""

    text: str


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"every row needs one cell for each of {self.columns}")

    def numeric(self) -> list[bool]:
        """For each column, whether it holds figures."""
        return [
            any(not isinstance(row[column], str | None) for row in self.rows) for column in range(len(self.columns))
        ]

    def texts(self) -> list[list[str]]:
        """The cells as people read them."""
        return [["" if cell is None else one_line(str(cell)) for cell in row] for row in self.rows]


Plain = Heading | Paragraph | Bullets | Code | Table


@dataclass(frozen=True)
class Details:
    """What a forum post leaves out. A page folds it away under its title, if it has one."""

    blocks: Sequence[Plain]
    title: str = ""


Block = Plain | Details
Document = Sequence[Block]


def bullets(lines: Iterable[str]) -> list[Block]:
    """No block at all if there are no lines."""
    return [Bullets(items)] if (items := list(lines)) else []


def unfolded(document: Document) -> Iterator[Plain]:
    for block in document:
        yield from block.blocks if isinstance(block, Details) else [block]


_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029], " ")


def one_line(text: str) -> str:
    """Text without line breaks or terminal escapes."""
    return text.translate(_CONTROLS)
