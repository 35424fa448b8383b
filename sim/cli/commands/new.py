"""`conan-sim new`."""

from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli.output import tell, tell_written
from sim.report.language import _


def command(
    file: Annotated[str, Argument(metavar="FILE", help="The file to write; .toml is added if need be.")],
    board: Annotated[
        str | None, Option("--board", metavar="BOARD", help="A bundled board or a board file; pict-village by default.")
    ] = None,
    copy: Annotated[
        str | None, Option("--copy", "--from", metavar="NAME", help="Copy this bundled scenario or board instead.")
    ] = None,
    policy: Annotated[bool, Option("--policy", help="Write a policy in Python instead.")] = False,
) -> None:
    """Start a scenario or a policy of your own. No file is ever replaced.

    \b
    conan-sim new ambush.toml --board inn
    conan-sim new my-picts.toml --copy picts
    conan-sim new careful.py --policy
    """
    path = sim.new(file, board=board, copy=copy, policy=policy)
    tell_written([path])
    typed = f'"{path}"' if " " in str(path) else path
    following = f"run tutorial --heroes {typed}" if path.suffix.lower() == ".py" else f"check {typed}"
    tell(_("Open it in a text editor. Then try: conan-sim {command}").format(command=following))
