"""`conan-sim list`."""

from typing import Annotated

from typer import Argument

import sim
from sim.cli.options import FormatOption
from sim.cli.output import show
from sim.report.formats.result import Format


def command(
    kind: Annotated[
        str | None,
        Argument(metavar="KIND", help="scenarios, boards, heroes, tiles, items, spells, skills or policies."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List what comes with conan-sim.

    \b
    conan-sim list
    conan-sim list items
    """
    show(sim.list(kind), format)
