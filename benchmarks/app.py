"""How quickly the app answers, in a real browser: `python benchmarks/app.py`. It needs Playwright and Chromium."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import ENVIRONMENT, command, header, measure, row, timed
from playwright.sync_api import Page, sync_playwright

import sim
from sim.scenario.boards import load_board
from sim.scenario.files import bundled_boards

FIGURE = ":not(.outdated) > .figure .rate"

# Milliseconds from a click until the page has been changed and painted, and until it shows a figure again.
CLICK = """async ([control, figure]) => {
  const began = performance.now(), app = document.querySelector("#app");
  const until = (holds) => new Promise((resume) => {
    const check = () => holds() && (watcher.disconnect(), resume(), true);
    const watcher = new MutationObserver(check);
    if (!check()) watcher.observe(app, { subtree: true, childList: true, attributes: true });
  });
  control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  await until(() => app.ariaBusy === "false");
  await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const shown = performance.now() - began;
  await until(() => document.querySelector(figure));
  return [shown, performance.now() - began];
}"""


@contextmanager
def browser() -> Iterator[tuple[Page, Path]]:
    timed("run", "tutorial", "--games", 1)  # so that the start is a warm one
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1280, "height": 720}, locale="en")
        page.set_default_timeout(600_000)
        yield page, Path(folder)
    print(f"\nLoad average at the end: {os.getloadavg()[0]:.1f}")


@contextmanager
def served(folder: Path) -> Iterator[str]:
    words = command("app", "--no-browser", "--folder", folder)
    with subprocess.Popen(words, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def spread(what: str, values: list[float], unit: str) -> None:
    row(what, *(f"{each:.{0 if unit == 'ms' else 1}f} {unit}" for each in (statistics.median(values), max(values))))


def start(options: argparse.Namespace) -> None:
    """From the command until the library has answered a click."""
    seconds = []
    with browser() as (page, folder):
        for _ in range(options.starts):
            began = time.perf_counter()
            with served(folder) as address:
                page.goto(address, wait_until="domcontentloaded")
                page.get_by_role("button", name="New scenario").click()
                page.get_by_role("dialog").wait_for()
                seconds.append(time.perf_counter() - began)
        header("measure", "median", "worst")
        spread("a warm start", seconds, "s")


def edits(options: argparse.Namespace) -> None:
    """From a click until the edit shows, and until its rough figure does."""
    largest = max(bundled_boards(), key=lambda name: len(load_board(name).areas))
    with browser() as (page, folder), served(folder) as address:
        sim.new(folder / f"{largest}.toml", board=largest)
        header("measure", "median", "worst")
        for scenario in (f"mine/{largest}", "bundled/picts"):
            page.goto(f"{address}&scenario={scenario}")
            page.locator(FIGURE).wait_for()
            page.get_by_role("button", name="Overlord", exact=False).first.click()
            more = page.get_by_role("button", name="More: Reserve").element_handle()
            stepped = [page.evaluate(CLICK, [more, FIGURE]) for _ in range(options.edits)]
            page.get_by_role("button", name="Back to the catalog").click()
            page.get_by_role("button", name="Units", exact=True).click()
            page.locator('[data-name="Pirates"]').click()
            page.get_by_role("button", name="Done").wait_for()
            areas = page.locator(".area:not(.water, .closed)").element_handles()[: options.edits]
            placed = [page.evaluate(CLICK, [area, FIGURE]) for area in areas]
            name = scenario.partition("/")[2]
            spread(f"{name}: a number changed", [shown for shown, _ in stepped], "ms")
            spread(f"{name}: a model placed", [shown for shown, _ in placed], "ms")
            spread(f"{name}: the rough figure", [figure / 1000 for _, figure in stepped + placed], "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--edits", type=int, default=8, help="of each kind")
    measure(parser, {"start": start, "edits": edits})
