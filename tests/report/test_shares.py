import random
from decimal import Decimal

import numpy as np

from sim.batches.counts import Counts, trimmed
from sim.report.formats.document import Percent
from sim.report.formats.shares import Shares
from sim.report.results import run
from sim.report.results.run_tables import RunTables
from sim.scenario.load import load_scenario
from tests.support.duel import DUEL


def points(share):
    text = str(share)
    return Decimal({"<": 0, ">": 100}.get(text[0], text.rstrip("%")))


def test_a_count_is_rounded_one_way_however_its_share_was_worked_out():
    ways = [83 / 2000, 1 - 1917 / 2000, sum([1 / 2000] * 83), 40 / 2000 + 43 / 2000]
    assert {str(Percent(share, 1)) for share in ways} == {"4.2%"}


def test_a_share_and_the_rest_add_up():
    assert {points(Percent(wins / 2000, 1)) + points(Percent(1 - wins / 2000, 1)) for wins in range(2001)} == {100}


def test_thirds_add_up():
    assert [str(share) for share in Shares(3, 0).split([1, 1, 1])] == ["34%", "33%", "33%"]


def test_the_tables_of_a_run_add_up_and_agree_with_its_verdict():
    scenario, draw = load_scenario(DUEL), random.Random(1)
    totals = trimmed(Counts(), scenario, detailed=True)
    for _ in range(100):
        endings = np.zeros_like(totals["endings"])
        for _cell in range(draw.randint(2, 9)):
            endings[tuple(map(draw.randrange, endings.shape))] += draw.randint(1, 700)
        tables = RunTables(scenario, totals | {"endings": endings})
        sides = {row[0]: points(row[2]) for row in run.findings(tables)[0].rows}
        assert sum(sides.values()) == 100
        assert sides["Heroes"] == points(Percent(tables.wins(0) / tables.games, 1))
        ways, rounds = run.endings_table(tables), run.rounds_table(tables)
        for column, side in enumerate(rounds.columns[1:], 1):
            assert sum(points(row[3]) for row in ways.rows if row[1] == side) == sides[side]
            assert sum(points(row[column]) for row in rounds.rows) == sides[side]
        assert all(abs(points(row[3]) - Decimal(100 * row[2]) / tables.games) < Decimal("0.1") for row in ways.rows)
