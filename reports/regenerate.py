"""Make the reference reports, the README's picture and the notebooks' outputs again: `python reports/regenerate.py`."""

import argparse
import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

import sim
from sim.report.charts.style import image
from sim.report.formats.result import Result

ROOT = Path(__file__).parents[1]
SEED = 1
POOL = ["battle-axe", "sword", "shield", "chain-mail", "leather-armor"]


def results(games: int) -> Iterator[tuple[str, Result, str]]:
    """A name, its result, and the one file to keep of those that it saves."""
    tomb, options = ROOT / "notebooks" / "tomb.toml", {"games": games, "seed": SEED}
    yield "homebrew-run", sim.run(tomb, **options), "run.html"
    yield "homebrew-balance", sim.balance(tomb, tolerance=5, lock=["rounds"], **options), "balance.html"
    yield "loadouts", sim.compare("tutorial", hero="conan", pool=POOL, cards=2, **options), "compare.html"
    yield "dice", sim.odds_sheet(), "sheet.pdf"


def write_reports(games: int, folder: Path) -> None:
    for name, result, kept in results(games):
        with tempfile.TemporaryDirectory() as everything:
            result.save(everything)
            shutil.copyfile(Path(everything, kept), folder / f"{name}{Path(kept).suffix}")
        (folder / f"{name}.md").write_text(result.render("markdown"), encoding="utf-8")


def write_picture(games: int, path: Path) -> None:
    """Two charts of a report side by side."""
    run = sim.run("picts", games=games, seed=SEED)
    charts = [run.chart("endings"), run.chart("energy")]
    pictures = [Image.open(io.BytesIO(image(chart))).convert("RGB") for chart in charts]
    height = min(picture.height for picture in pictures)
    left, right = (picture.resize((picture.width * height // picture.height, height)) for picture in pictures)
    sheet = Image.new("RGB", (left.width + right.width, height))
    sheet.paste(left)
    sheet.paste(right, (left.width, 0))
    sheet.quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def run_notebooks(games: int) -> None:
    os.environ["NOTEBOOK_GAMES"] = str(games)
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
        nbformat.write(notebook, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    games = parser.parse_args().games
    write_reports(games, ROOT / "reports")
    write_picture(games, ROOT / "docs" / "images" / "picts.png")
    run_notebooks(games)
