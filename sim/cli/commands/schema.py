"""`conan-sim schema`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import sim
from sim.cli.output import tell, tell_written
from sim.report.language import _


def command(
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder of your scenarios.")] = Path(),
) -> None:
    """Write the JSON Schemas that let an editor complete and explain the keys."""
    paths = sim.schema(out)
    tell_written(paths)
    tell(_("Make this the first line of a scenario in that folder: {line}").format(line=f"#:schema ./{paths[0].name}"))
