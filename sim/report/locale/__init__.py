"""The message catalogs. `python -m sim.report.locale` brings them up to date with the source."""
