"""`conan-sim app`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def command(
    folder: Annotated[
        Path | None, Option(metavar="DIR", help='Your scenarios; by default "Conan scenarios" in your documents.')
    ] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port to listen on; 0 picks a free one.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Print the address, and do not open it.")] = False,
) -> None:
    """Design, judge and balance scenarios in the browser. Ctrl-C, or closing this window, stops it."""
    from sim.app.server import serve

    serve(folder, port, browser=not no_browser)
