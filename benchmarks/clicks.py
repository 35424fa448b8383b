"""Whole games in Chromium, by seeded random clicks: `python benchmarks/clicks.py --help`.

Exits 1 if a game gets stuck, shows an error, or ends otherwise than the engine's own game for the same decisions.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Page, sync_playwright

import sim
from benchmarks.testbed.clicking import check_against_engine, click_through
from sim.app.store.folder import Folder
from sim.app.store.games import HOME
from sim.app.store.settings import Settings, save_settings
from sim.batches.match import Match
from sim.batches.playthrough import playthrough
from sim.batches.policies import SEASONED
from sim.engine.state.game import Decision
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario

RARE = (Decision.SHED, Decision.REACT, Decision.SNEAK)  # random clicks seldom get there
_SEARCHED = 6  # games of each scenario, for such a decision


def games(names: list[str], side: str, seed: int, only_rare: bool) -> Iterator[tuple[str, sim.Playtest]]:
    """One from each scenario's set-up. Then games of `seasoned`, taken over at a rare kind of decision."""
    for name in () if only_rare else names:
        yield name, sim.play(name, side=side, opponent="seasoned", seed=seed)
    wanted = set(RARE)
    for name in names:
        match = Match(load_scenario(name), SEASONED, SEASONED)
        for index in range(_SEARCHED if wanted else 0):
            for made, moment in enumerate(playthrough(match, seed, index)):
                if moment.game.decision in wanted:
                    wanted.remove(moment.game.decision)
                    yield name, sim.replay(name, seed=seed, game=index).take_over(made, side=side, opponent="seasoned")


def play(page: Page, address: str, folder: Path, name: str, game: sim.Playtest, seed: int) -> Counter[int]:
    saved = f"{name}-{len(list(folder.rglob('*.game.json')))}"
    path = game.save(folder / HOME / saved)
    page.goto(f"{address}&scenario=bundled/{name}&tab=play&game={saved}")
    clicks = click_through(page, seed)
    asked: Counter[int] = check_against_engine(page, path)
    print(f"{name}: {clicks.total()} clicks, {asked.total()} decisions of {len(asked)} kinds", flush=True)
    return asked


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(bundled_scenarios()))
    parser.add_argument("--side", default="both", help="heroes, overlord or both")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only-rare", action="store_true", help="skip the games from the set-up")
    options, asked, failed = parser.parse_args(), Counter[int](), []
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        save_settings(Folder(Path(home)), Settings(pace=4))
        words = [sys.executable, "-m", "sim", "app", "--no-browser", "--folder", home]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = server.stdout.readline().strip() if server.stdout else ""
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
                page.on("pageerror", lambda error: failed.append(str(error)))
                for name, game in games(options.scenarios, options.side, options.seed, options.only_rare):
                    try:
                        asked += play(page, address, Path(home), name, game, options.seed)
                    except AssertionError:
                        traceback.print_exc()
                        failed.append(name)
            finally:
                server.kill()
    print(", ".join(f"{kind.name.lower()} {asked[kind]}" for kind in Decision if kind != Decision.NOTHING))
    print(f"Failed: {', '.join(failed)}" if failed else "None failed.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
