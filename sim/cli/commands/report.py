"""`conan-sim report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import sim
from sim.cli import playing
from sim.cli.options import FormatOption, OutOption
from sim.report.formats.result import Format, Result


def _report(saved: Path, out: Path | None = None) -> Result:
    result = sim.load_result(saved)
    if out is not None:
        result.files += result.save(out)
    return result


def command(
    saved: Annotated[Path, Argument(metavar="FILE", help="A .saved.json file, as --out writes.")],
    out: OutOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Report on a saved result again, without playing.

    \b
    conan-sim report results/run.saved.json --format bbcode
    conan-sim report results/run.saved.json --lang fr --out resultats
    """
    playing.play(_report, locals())
