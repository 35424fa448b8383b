"""Measure compare, balance and assess with trained players.

All of it takes about six hours on two cores. Each subject's rows are kept in --out when they are done, and trainings in
the cache, so the same command goes on after a stop. A resumed subject's times are then too short.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks.adapting import measures
from benchmarks.adapting.measures import Rows
from benchmarks.keeping import kept
from sim.batches.checkpoint import program_digest
from sim.report.formats.document import Heading, Percent, Table
from sim.report.formats.markup import to_markdown
from sim.scenario.files import bundled_scenarios

SUBJECTS = {
    "one_sided": [name for name in bundled_scenarios() if name != "price-of-success"],  # the slowest
    "loadouts": ["picts"],
    "balance": ["picts", "demon-at-the-inn", "heart-of-darkness", "trapped-like-rats", "when-the-dead-walk"],
    "edit": ["picts"],
    "false_alarms": [],  # trials, by number
}


def _kept(part: str, subject: str, given: argparse.Namespace) -> Rows:
    folder = given.out / program_digest() / f"{part}-{given.effort}-{given.training_games}-{given.games}"
    rows = kept(folder / f"{subject}.json", partial(getattr(measures, part), subject, given))
    return [{"subject": subject} | row for row in rows]


def _table(rows: Rows) -> Table:
    """The last row counts each column of yes or no."""
    counts = {key: f"{sum(row[key] for row in rows)} of {len(rows)}" for key in rows[0] if type(rows[0][key]) is bool}
    cells = [
        [Percent(value, 1) if isinstance(value := row.get(key, ""), float) else str(value) for key in rows[0]]
        for row in (*rows, counts | {"subject": "all"})
    ]
    return Table(list(rows[0]), cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=SUBJECTS, default=list(SUBJECTS))
    parser.add_argument("--scenarios", nargs="+", help="in place of each part's own")
    parser.add_argument("--trials", type=int, default=200, help="of false_alarms")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--training-games", type=int, help="in place of the effort's")
    parser.add_argument("--games", type=int, help="that judge each variant, in place of the effort's")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path("learning-results"))
    given = parser.parse_args()
    for part in given.parts:
        subjects = (given.scenarios or SUBJECTS[part]) if SUBJECTS[part] else map(str, range(given.trials))
        rows = [row for subject in subjects for row in _kept(part, subject, given)]
        print(to_markdown([Heading(part, 2), _table(rows)]), flush=True)


if __name__ == "__main__":
    main()
