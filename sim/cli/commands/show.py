"""`conan-sim show`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import sim
from sim.cli import playing
from sim.cli.options import FormatOption
from sim.cli.output import show, tell, tell_written
from sim.report.formats.result import Format
from sim.report.language import _


def command(
    words: Annotated[list[str], Argument(metavar="[KIND] NAME", help="A name in English or French, or a file.")],
    variant: playing.VariantOption = None,
    settings: playing.SetOption = None,
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Also write the picture and a page to print into this folder.")
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show a scenario as a sheet to play from, or a board, hero, tile, item, spell, skill or policy.

    \b
    conan-sim show picts --out sheet
    conan-sim show inn --out sheet
    conan-sim show battle axe
    conan-sim show hero conan
    """
    from sim.api.authoring.catalog import kinds, shelf

    whole, kind = " ".join(words), None
    if len(words) > 1 and words[0] in kinds() and not any(whole in shelf(each) for each in kinds()):
        whole, kind = " ".join(words[1:]), words[0]
    result = sim.show(whole, kind, variant=variant, settings=settings or (), out=out)
    show(result, format)
    tell_written(result.files)
    if out is None and result.kind in ("scenarios", "boards"):
        tell(_("For a picture and a page to print, add --out and the name of a folder."))
