"""Make the reference reports, the table of verdicts, the README's picture and the notebooks' outputs again.

    python reports/regenerate.py
    python reports/regenerate.py picts homebrew --effort normal
    python reports/regenerate.py verdicts --training-games 8000 --games 500

What this program has already made with the same options is left alone, so a stopped command goes on.
"""

import argparse
import hashlib
import io
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from indexes import Made, flags_of, readme, verdict_row, verdicts_table
from nbclient import NotebookClient
from PIL import Image

import sim
from sim.batches.checkpoint import program_digest
from sim.report.charts.style import image
from sim.report.formats.files import write_files
from sim.report.language import speaking
from sim.report.pages.page import to_page
from sim.scenario.files import bundled_scenarios
from sim.training.budget import Effort

ROOT = Path(__file__).parents[1]
TOMB = ROOT / "notebooks" / "tomb.toml"
FORMAT = 1  # of made.json
SUFFIXES = {"en": "", "fr": ".fr"}
VERDICT = "verdict:"

Budget = dict[str, Any]
Maker = Callable[[Path, Budget], dict[str, Any]]  # writes under a checkout, and gives what the indexes say of it

# The notebooks ask the same questions, so with one budget they find these players in the cache.
STUDIES = {
    "picts": partial(sim.assess, "picts", afresh=True),
    "homebrew": partial(sim.assess, TOMB, afresh=True),
    "balance": partial(sim.balance, TOMB, knobs=["overlord.recovery", "units.skeletons.models"], levels=[]),
    "loadouts": partial(sim.compare, "tutorial", hero="conan", pool=["battle-axe", "sword", "shield"], cards=2),
}


def study(name: str, root: Path, budget: Budget) -> dict[str, Any]:
    result, files = STUDIES[name](**budget), {}
    for lang, suffix in SUFFIXES.items():
        with speaking(lang):
            files[f"{name}{suffix}.html"] = to_page(result._report())
            files[f"{name}{suffix}.md"] = f"{result.render('markdown')}\n`{flags_of(budget)}`\n"
    write_files(root / "reports", files)
    return {}


def verdict(scenario: str, _root: Path, budget: Budget) -> dict[str, Any]:
    return verdict_row(sim.assess(scenario, afresh=True, **budget))


def dice(root: Path, _budget: Budget) -> dict[str, Any]:
    for lang, suffix in SUFFIXES.items():
        with speaking(lang), tempfile.TemporaryDirectory() as everything:
            sheet = sim.odds_sheet()
            sheet.save(everything)
            shutil.copyfile(Path(everything, "sheet.pdf"), root / "reports" / f"dice{suffix}.pdf")
            write_files(root / "reports", {f"dice{suffix}.md": sheet.render("markdown")})
    return {"budget": {}}


def picture(root: Path, budget: Budget) -> dict[str, Any]:
    """Two charts of the report on Picts, side by side."""
    result = STUDIES["picts"](**budget)
    pictures = [Image.open(io.BytesIO(image(result.chart(name)))).convert("RGB") for name in ("endings", "energy")]
    height = min(each.height for each in pictures)
    left, right = (each.resize((each.width * height // each.height, height)) for each in pictures)
    sheet = Image.new("RGB", (left.width + right.width, height))
    sheet.paste(left)
    sheet.paste(right, (left.width, 0))
    sheet.quantize(dither=Image.Dither.NONE).save(root / "docs" / "images" / "picts.png", optimize=True)
    return {}


def notebook(name: str, root: Path, budget: Budget) -> dict[str, Any]:
    os.environ["NOTEBOOK_BUDGET"] = json.dumps(budget)
    path = root / "notebooks" / f"{name}.ipynb"
    cells = nbformat.read(path, as_version=4)
    NotebookClient(cells, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    write_files(path.parent, {path.name: nbformat.writes(cells) + "\n"})
    return {}


def makers() -> dict[str, Maker]:
    notebooks = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))
    return {
        "dice": dice,
        **{name: partial(study, name) for name in STUDIES},
        "picture": picture,
        **{f"notebook:{name}": partial(notebook, name) for name in notebooks},
        **{f"{VERDICT}{name}": partial(verdict, name) for name in bundled_scenarios()},
    }


def stamp_of(budget: Budget) -> str:
    """Of all that a report depends on."""
    files = [TOMB, *(ROOT / "scenarios").rglob("*.toml"), *(ROOT / "sim" / "report").rglob("*.*")]
    digest = hashlib.sha256(f"{program_digest()}{sorted(budget.items())}".encode())
    for path in sorted(path for path in files if path.suffix != ".pyc"):
        digest.update(path.read_bytes())
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        digest.update("".join(cell.source for cell in nbformat.read(path, as_version=4).cells).encode())
    return digest.hexdigest()[:16]


def regenerate(names: list[str], budget: Budget, root: Path = ROOT, again: bool = False) -> None:
    record = root / "reports" / "made.json"
    made: Made = json.loads(record.read_bytes())["made"] if record.exists() else {}
    stamp = stamp_of(budget)
    for name in names:
        if made.get(name, {}).get("stamp") == stamp and not again:
            continue
        began = time.monotonic()
        made[name] = {"stamp": stamp, "budget": budget} | makers()[name](root, budget)
        verdicts = {each: made.get(f"{VERDICT}{each}") for each in bundled_scenarios()}
        files = {f"verdicts{suffix}.md": verdicts_table(verdicts, lang) for lang, suffix in SUFFIXES.items()}
        files[record.name] = json.dumps({"format": FORMAT, "made": made}, indent=1, sort_keys=True) + "\n"
        write_files(record.parent, files | {"README.md": readme(made)})
        print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)


def main() -> None:
    known = list(makers())
    groups = {f"{kind}s": [each for each in known if each.startswith(f"{kind}:")] for kind in ("verdict", "notebook")}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all: {', '.join([*groups, *known])}")
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--effort", choices=[each.value for each in Effort], default=Effort.QUICK.value)
    effort.add_argument("--training-games", type=int, help="for each training, in place of an effort")
    parser.add_argument("--games", type=int, default=2000, help="that judge the players")
    parser.add_argument("--again", action="store_true", help="even what is already made")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in (*groups, *known)]:
        parser.error(f"there is no report called {unknown[0]}")
    budget = {"effort": given.effort} if given.training_games is None else {"training_games": given.training_games}
    names = [each for name in given.names or known for each in groups.get(name, [name])]
    try:
        regenerate(names, budget | {"games": given.games}, again=given.again)
    except sim.InputError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from here.\n")


if __name__ == "__main__":
    main()
