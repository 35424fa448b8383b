"""Pin what a release promises: `python -m tests.releases.pin [CHECKOUT]`.

The new folder starts from the `written` files of the last one. To pin more, add to those and run this again.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

HOME = Path(__file__).resolve().parent
ROOT = HOME.parents[1]

# Run in the checkout. `sim` must be the release's, and `tests.releases` ours: the release may have an older one.
_START = f"""
import runpy, sys, sim
sys.path.insert(0, {str(ROOT)!r})
runpy.run_module("tests.releases.record", run_name="__main__")
"""


def releases():
    """Oldest first. Each folder is named by its rank and its commit."""
    return sorted(HOME.glob("[0-9][0-9]-*"))


def pin(checkout):
    if changed := _git(checkout, "status", "--porcelain", "sim", "policies", "scenarios", "docs"):
        sys.exit(f"{checkout} differs from its commit:\n{changed}")
    commit, earlier = _git(checkout, "rev-parse", "HEAD")[:7], releases()
    folder = next((each for each in earlier if each.name.endswith(commit)), None)
    if folder is None:
        folder = HOME / f"{len(earlier) + 1:02}-{commit}"
        shutil.copytree(earlier[-1] / "written", folder / "written")
    done = subprocess.run(
        [sys.executable, "-B", "-c", _START, folder, checkout], cwd=checkout, env=os.environ | {"COLUMNS": "120"}
    )
    if done.returncode:
        sys.exit(f"{folder.relative_to(ROOT)} is not complete.")
    print(f"Wrote {folder.relative_to(ROOT)}")


def _git(checkout, *words):
    done = subprocess.run(["git", "-C", checkout, *words], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr.strip())
    return done.stdout.strip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.releases.pin", description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, default=ROOT, help="of the release; by default this one")
    pin(parser.parse_args().checkout.resolve())
