"""The odds of many pots at once: side by side, as a grid, and as a sheet to print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from sim.api.arguments import checked
from sim.api.odds.pot import Odds, odds
from sim.api.odds.result import FaceChanges, OddsResult
from sim.dice.notation import parse_pot
from sim.dice.pot import COLOURS
from sim.errors import InputError
from sim.messages import Message
from sim.report.formats.document import Document
from sim.report.formats.result import FORMAT
from sim.report.language import _
from sim.report.results import odds as report

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_GRID_DICE = 12
_SHEET_DICE = 5


class Conditions(TypedDict, total=False):
    """The arguments of `odds` that hold for a whole grid."""

    rerolls: int
    support: bool
    hindering: int
    unarmed: bool
    armor: int
    vs: str | None
    repeat: int
    lowest: bool
    faces: FaceChanges | None
    fractions: bool


def odds_side_by_side(*pots: str | Odds) -> OddsSideBySide:
    """Pots, or results of `odds`, in one table: `odds_side_by_side("3R", odds("2R", rerolls=1))`."""
    results = [pot if isinstance(pot, Odds) else odds(pot) for pot in pots]
    if not results:
        raise InputError(Message("give at least one pot to put side by side"))
    if len({result._answer.question.roll.lowest for result in results}) > 1:
        raise InputError(Message("pots side by side must all be played for the lowest, or none of them"))
    return OddsSideBySide(results)


def odds_grid(*dice: str, up_to: int = 6, **conditions: Unpack[Conditions]) -> OddsGrid:
    """The odds of 1 to `up_to` dice of each colour, or of each of the given `dice`, such as `"O~"`."""
    counts = range(1, checked("up_to", up_to, 1, MAX_GRID_DICE) + 1)
    units = [parse_pot(die) for die in dice or COLOURS]
    return OddsGrid({str(unit): [odds(str(unit * count), **conditions) for count in counts] for unit in units})


def odds_sheet(*, faces: FaceChanges | None = None, fractions: bool = False) -> OddsGrid:
    """A reference sheet of one page: 1 to 5 dice of each colour, plain, with one paid reroll, and with arrows."""
    rows = [(count, arrow, paid) for count in range(1, _SHEET_DICE + 1) for arrow, paid in (("", 0), ("", 1), ("~", 0))]
    return _Sheet(
        {
            f"1{colour}": [
                odds(f"{count}{colour}{arrow}", rerolls=paid, faces=faces, fractions=fractions)
                for count, arrow, paid in rows
            ]
            for colour in COLOURS
        }
    )


class _ManyOdds(OddsResult):
    def __init__(self, pots: Sequence[Odds]) -> None:
        self.pots = list(pots)
        self._answers = [pot._answer for pot in pots]
        self._fractions = any(pot._fractions for pot in pots)

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "pots": [pot.to_dict() for pot in self.pots]}

    def _rows(self) -> list[dict[str, Any]]:
        names = report.labels(self._answers)
        return [{"pot": name} | row for name, pot in zip(names, self.pots, strict=True) for row in pot._rows()]


class OddsSideBySide(_ManyOdds):
    """Several pots in one table. `pots` holds the `Odds` of each."""

    def document(self) -> Document:
        return report.comparison_document(self._answers, self._fractions)

    def chart(self) -> Figure:
        from sim.report.charts.odds import comparison_chart

        return comparison_chart(self._answers)


class OddsGrid(_ManyOdds):
    """Odds by colour, number of dice and target. `pots` holds the `Odds` of each row."""

    _stem = "grid"

    def __init__(self, rows_by_die: dict[str, list[Odds]]) -> None:
        super().__init__([pot for rows in rows_by_die.values() for pot in rows])
        self._rows_by_die = rows_by_die

    def document(self) -> Document:
        return report.grid_document(self._title(), self._notes(), self._sections(), self._fractions)

    def chart(self) -> Figure:
        from sim.report.charts.odds import grid_chart

        return grid_chart(self._title(), self._notes(), self._sections(), page="pdf" in self._images)

    def _title(self) -> str:
        return _("Odds by number of dice")

    def _notes(self) -> list[str]:
        return report.conditions(self._answers)

    def _sections(self) -> list[report.Section]:
        titles = {"1Y": _("Yellow dice"), "1O": _("Orange dice"), "1R": _("Red dice")}
        return [
            report.Section(titles.get(die, _("Multiples of {pot}").format(pot=die)), [pot._answer for pot in rows])
            for die, rows in self._rows_by_die.items()
        ]


class _Sheet(OddsGrid):
    _stem = "sheet"
    _images = ("pdf", "png", "svg")

    def _title(self) -> str:
        return _("Conan: the odds of the dice")

    def _notes(self) -> list[str]:
        faces = report.describe_faces(self._answers[0].question.roll.faces, range(3))
        return [*faces, _('"~" gives each die a free reroll; "1 reroll" is one paid reroll of any die.')]
