"""Measure the trained players: in the bundled scenarios, the puzzles and the solved duels.

All of it takes about six hours on two cores. Each row is kept in --out when it is done, and a training in the cache
as it goes, so the same command goes on after a stop.
"""

import argparse
import statistics
import tomllib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from benchmarks.duels.arena import NAMES
from benchmarks.keeping import kept
from benchmarks.learning.measures import OF_SCENARIOS, Figures, assessment, duel
from sim.batches.checkpoint import program_digest
from sim.report.formats.document import Heading, Percent, Table
from sim.report.formats.markup import to_markdown
from sim.scenario.files import bundled_scenarios

HERE = Path(__file__).parent
HELD_OUT = (  # no setting of training was chosen on these
    "curse-of-the-scorpion",
    "magnificent-three",
    "price-of-success",
    "shadow-from-acheron",
    "treasure-chest",
    "when-the-dead-walk",
)
PARTS = (*OF_SCENARIOS, "puzzles", "duels")


def _files(folder: str) -> dict[str, str]:
    return {path.stem: str(path) for path in sorted((HERE / folder).glob("[!_]*.toml"))}


def _puzzle(path: str, slow_games: int) -> Figures:
    answer = tomllib.loads((HERE / "puzzles" / "_answers.toml").read_text("utf-8"))[Path(path).stem]
    found, words = (
        assessment(path, slow_games),
        {"sometimes": "sometimes", "if allowed": "if_allowed", "never": "not_found"},
    )
    return {
        "right": float(answer["rate"]),
        **{key: found[key] for key in ("seasoned", "trained", "heroes challenger gains", "overlord challenger gains")},
        "who can win is right": all(
            found[f"{s} can win"] == words[answer[f"{s}_can_win"]] for s in ("heroes", "overlord")
        ),
    }


def _table(rows: dict[str, Figures]) -> Table:
    columns = list(next(iter(rows.values())))
    numbers = [key for key in columns if all(isinstance(row[key], float) for row in rows.values())]
    rows = rows | {"median": {key: statistics.median(row[key] for row in rows.values()) for key in numbers}}
    cells = [
        [name, *(Percent(row[key], 1) if key in numbers else str(row.get(key, "")) for key in columns)]
        for name, row in rows.items()
    ]
    return Table(["scenario", *columns], cells)


def _groups(part: str) -> Iterable[tuple[str, Callable[[str, int], Figures], dict[str, str]]]:
    if part == "puzzles":
        return [(part, _puzzle, _files(part))]
    if part == "duels":
        return [(part, duel, dict(zip(NAMES, NAMES, strict=True)))]
    groups = {"open to tuning": [name for name in bundled_scenarios() if name not in HELD_OUT], "held out": HELD_OUT}
    return [(f"{part}, {title}", OF_SCENARIOS[part], {name: name for name in names}) for title, names in groups.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--scenarios", nargs="+", help="only these")
    parser.add_argument("--slow-games", type=int, default=200, help="for each figure of expert or master")
    parser.add_argument("--out", type=Path, default=Path("learning-results"))
    given = parser.parse_args()
    for part in given.parts:
        folder = given.out / program_digest() / f"{part}-{given.slow_games}"
        for title, measure, subjects in _groups(part):
            rows = {
                name: kept(folder / f"{name}.json", partial(measure, subject, given.slow_games))
                for name, subject in subjects.items()
                if not given.scenarios or name in given.scenarios
            }
            if rows:
                print(to_markdown([Heading(title, 2), _table(rows)]), flush=True)


if __name__ == "__main__":
    main()
