"""The table of verdicts and the README of this folder, written from the record of what was made."""

from typing import Any

import sim
from sim.report.formats.document import Cell, Heading, Paragraph, Percent, Table
from sim.report.formats.markup import to_markdown
from sim.report.language import Language, _, grouped, speaking
from sim.report.results.assess import judgement
from sim.report.words import provenance

Made = dict[str, dict[str, Any]]

WORDS = {
    "en": {
        "title": "The verdict on each bundled scenario",
        "columns": "scenario|verdict|trained heroes win|range|settled|seasoned heroes win|effort|training games|games",
        "key": "Each row is one assessment, from nothing and with seed 1. Where it is not settled, trust the range and "
        "not the rate. Too short a training teaches the players next to nothing, even in a settled row. "
        "An asterisk marks an estimated set-up: the verdict is then on that estimate, not on the published scenario.",
        "again": "To make it again: python reports/regenerate.py verdicts",
        "missing": "Not assessed.",
        "yes": "yes",
        "no": "no",
        "budget": "own budget",
    },
    "fr": {
        "title": "Le verdict de chaque scénario fourni",
        "columns": "scénario|verdict|victoires des héros entraînés|fourchette|établi|victoires des héros seasoned"
        "|effort|parties d'entraînement|parties",
        "key": "Chaque ligne est une évaluation, faite de zéro avec la graine 1. Si elle n'est pas établie, fiez-vous "
        "à la fourchette et non au taux. Un entraînement trop court n'apprend presque rien aux joueurs, même sur une "
        "ligne établie. Un astérisque marque une mise en place estimée\u00a0: le verdict porte alors sur cette "
        "estimation, et non sur le scénario publié.",
        "again": "Pour le refaire\u00a0: python reports/regenerate.py verdicts",
        "missing": "Non évalué.",
        "yes": "oui",
        "no": "non",
        "budget": "budget choisi",
    },
}
USES = {
    "picts": "The verdict on `picts`, and how each side wins",
    "homebrew": "The same for a homebrew scenario, [`tomb.toml`](../notebooks/tomb.toml)",
    "balance": "Balancing it",
    "loadouts": "Comparing Conan's loadouts in `tutorial`",
    "dice": "Dice tables",
}
README = """# Reference reports

[The verdict on each bundled scenario](verdicts.md) is one table ([en français](verdicts.fr.md)).

Each page works offline; download it to read it. Each post is the same result for a forum.

| use | English | français | made with |
|---|---|---|---|
{rows}

## Making them again

```
python reports/regenerate.py
python reports/regenerate.py picts homebrew --effort normal
python reports/regenerate.py verdicts --training-games 8000 --games 500
```

It needs the `test` extra, and writes this page too. `made.json` records what was made, so a stopped command goes on.

| argument | meaning |
|---|---|
| names | `picts`, `homebrew`, `balance`, `loadouts`, `dice`, the README's `picture`, `notebooks` or `notebook:NAME`, `verdicts` or `verdict:SCENARIO`. By default, all. |
| `--effort`, `--training-games` | As for `assess`; `quick` by default. |
| `--games` | Those that judge the players; 2,000 by default. |
| `--again` | Also makes what this program has already made with these options. |
"""  # noqa: E501


def flags_of(budget: dict[str, Any]) -> str:
    return " ".join(f"--{key.replace('_', '-')} {value}" for key, value in budget.items())


def readme(made: Made) -> str:
    rows = []
    for name in (name for name in USES if name in made):
        kind, flags = "pdf" if name == "dice" else "html", flags_of(made[name]["budget"])
        links = f"[report]({name}.{kind}), [post]({name}.md) | [rapport]({name}.fr.{kind}), [message]({name}.fr.md)"
        rows.append(f"| {USES[name]} | {links} | {f'`{flags}`' if flags else 'exact odds'} |")
    return README.format(rows="\n".join(rows))


def verdict_row(result: sim.Assessment) -> dict[str, Any]:
    figures, said = result.to_dict(), {}
    for lang in Language:
        with speaking(lang):
            said[lang.value] = [provenance.title(result._setup), judgement(result._findings, result._tables)]
    return {key: figures[key] for key in ("hero_win_rate", "bracket", "settled", "training_games", "games")} | {
        "seasoned": figures["levels"]["seasoned"]["hero_win_rate"],
        "estimated": bool(provenance.estimates(result._setup)),
        "said": said,
    }


def verdicts_table(rows: dict[str, dict[str, Any] | None], lang: str) -> str:
    words = WORDS[lang]
    columns = words["columns"].split("|")
    with speaking(lang):
        cells = [
            _cells(name, row, lang) if row else [name, words["missing"], *[None] * (len(columns) - 2)]
            for name, row in rows.items()
        ]
        notes = (Paragraph(words[key]) for key in ("key", "again"))
        return to_markdown([Heading(words["title"], 0), Table(columns, cells), *notes])


def _cells(name: str, row: dict[str, Any], lang: str) -> list[Cell]:
    words, (title, verdict), (low, high) = WORDS[lang], row["said"][lang], row["bracket"]
    return [
        f"{title} ({name}){'*' * row['estimated']}",
        verdict,
        Percent(row["hero_win_rate"], 0),
        _("{low} to {high}").format(low=Percent(low, 0), high=Percent(high, 0)),
        words["yes" if row["settled"] else "no"],
        Percent(row["seasoned"], 0),
        row["budget"].get("effort", words["budget"]),
        grouped(row["training_games"]),
        grouped(row["games"]),
    ]
