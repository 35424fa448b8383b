"""`conan-sim list`."""

from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.options import FormatOption
from sim.cli.output import show
from sim.report.formats.result import Format


def command(
    kind: Annotated[
        str | None,
        Argument(metavar="KIND", help="scenarios, boards, heroes, tiles, items, spells, skills, policies or boxes."),
    ] = None,
    box: Annotated[
        str | None, Option("--box", metavar="NAME", help="Only the cards and boards of this box, in English or French.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List what comes with conan-sim.

    \b
    conan-sim list
    conan-sim list items
    conan-sim list tiles --box nordheim
    """
    show(sim.list(kind, box=box), format)
