"""The energy curves of a run. Importing this loads matplotlib."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sim.engine.codes import Side
from sim.report import run
from sim.report.language import _
from sim.report.naming import side_name
from sim.report.run_tables import RunTables
from sim.report.study_charts import frame
from sim.report.style import PALETTE, chart
from sim.study.saved import Setup


def energy_chart(setup: Setup, tables: RunTables) -> Figure:
    names = tables.names("pieces") | {"overlord": side_name(Side.OVERLORD)}
    zones = {"reserve": _("Reserve"), "fatigue": _("Fatigue"), "wounds": _("Wounds")}
    spread = [row for row in tables.rows("energy_spread") if row["winner"] == "any"]
    columns = 2 if len(tables.purses) in (2, 4) else 3
    lines = -(-len(tables.purses) // columns)
    with chart(9, 1.3 + 2.6 * lines) as figure:
        grid = list(figure.subplots(lines, columns, sharey=True, squeeze=False).flat)
        for axes, who in zip(grid, tables.purses, strict=False):
            for colour, (zone, label) in zip(PALETTE, zones.items(), strict=False):
                if who != "overlord" or zone != "wounds":
                    rows = [row for row in spread if (row["who"], row["zone"]) == (who, zone)]
                    rounds, mean, low, high = ([row[key] for row in rows] for key in ("round", "mean", "p25", "p75"))
                    axes.plot(rounds, mean, label=label)
                    axes.fill_between(rounds, low, high, color=colour, alpha=0.13, linewidth=0)
            axes.set(title=names[who], xlabel=_("round"), ylabel=_("gems"))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.yaxis.set_major_locator(MaxNLocator(integer=True, nbins=6))
        for unused in grid[len(tables.purses) :]:
            unused.remove()
        grid[0].set_ylim(bottom=0)
        grid[0].legend(ncols=3, fontsize=8, loc="upper center")
        grid[0].set_ylim(top=grid[0].get_ylim()[1] * 1.12)
        bands = _("Lines are means; bands hold the middle half of the games.")
        frame(figure, setup, [run.verdict(tables), bands, run.energy_note()])
    return figure
