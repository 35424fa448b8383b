import base64
import json
import re
from html import unescape

import pandas as pd
import polars as pl
import pytest
from IPython.core.formatters import DisplayFormatter

import sim
from sim.batches.batch import Batch
from sim.cli.main import main
from sim.report.formats.document import Heading, Paragraph, Table
from sim.report.pages.page import Inset, to_page
from sim.report.pages.typical import typical_games
from sim.report.results.run import judgement
from sim.report.results.run_tables import COLUMNS
from tests.support.duel import DUEL, STALLS, WAYWARD
from tests.support.hostile import NAMES, PLAY

SECTIONS = [
    *("How games end", "How close it is", "Energy", "Hindering", "Tiles and kills", "Items, spells and events"),
    *("The board", "Secrets", "Typical games", "What to distrust"),
]
CHARTS = [
    *("endings", "closeness", "energy", "energy-won-lost", "counters", "rests", "gems", "tiles", "kills", "secrets"),
    *("presence-heroes", "presence-overlord", "deaths-heroes", "deaths-overlord"),
]


@pytest.fixture(scope="module")
def parts(reported):
    return reported[0]._report()


def words(page):
    return unescape(re.sub("<[^>]*>", "", page))


def test_a_report_opens_with_the_verdict_and_has_every_section(reported):
    result, folder = reported
    page = (folder / "run.html").read_text(encoding="utf-8")
    low, high = result.interval
    verdict = f"The heroes win {result.hero_win_rate:.1%} of 200 games (95% interval: {low:.1%} to {high:.1%}). "
    verdict += "With these policies, the scenario favours the heroes."
    assert re.search(f"</h1>\n<p[^>]*>{re.escape(verdict)}</p>\n<p[^>]*>Heroes: [^ ]*brawler", page)
    assert re.findall("<h2[^>]*>(.*?)</h2>", page) == SECTIONS
    doubts = words(page.rpartition("<h2")[2])
    assert all(doubt in doubts for doubt in ("covers chance alone", "Estimated: ", "red die"))


@pytest.mark.parametrize(
    ("heroes", "overlord", "games", "said"),
    [
        (700, 300, 1000, "scenario favours the heroes"),
        (300, 700, 1000, "scenario favours the Overlord"),
        (550, 450, 1000, "scenario is even"),
        (610, 390, 1000, "seems to favour the heroes"),
        (0, 1, 1, "seems to favour the Overlord"),
        (5, 5, 10, "seems to be even"),
        (100, 100, 1000, "no winner"),
    ],
)
def test_a_verdict_is_firm_only_if_its_whole_interval_agrees(heroes, overlord, games, said):
    assert said in judgement(heroes, overlord, games)


def test_each_chart_and_table_is_beside_it_in_two_formats(reported):
    result, folder = reported
    for kind in ("png", "svg"):
        assert {path.stem for path in folder.glob(f"*.{kind}")} == set(CHARTS)
    for name in COLUMNS:
        table, stem = result.tables[name], folder / "tables" / f"run-{name}"
        assert pl.read_parquet(stem.with_suffix(".parquet")).equals(table)
        assert pl.read_csv(stem.with_suffix(".csv")).rows() == table.rows()


def test_it_tells_what_was_used_from_what_never_was(reported, parts):
    result = reported[0]
    used = {row[0]: row[2].value for row in next(p for p in parts if getattr(p, "title", "") == "What gets used").rows}
    (never,) = (part.text for part in parts if isinstance(part, Paragraph) and part.text.startswith("Never used"))
    assert never == "Never used: Crossbow, Event: Eclipse."
    assert used[NAMES["Blade"]] == result.tables["items"].filter(item="blade")["used"].item()
    activations = result.tables["tiles"].filter(tile="event")["activations"].item()
    assert used[f"Event: {NAMES['Omen']}"] == used["Event"] == activations > 0


def test_a_secret_that_changes_nothing_is_not_said_to_matter(parts):
    assert Paragraph(f"{NAMES['Prize']}: no clear difference shows between the hiding places.") in parts


def test_the_typical_games_are_those_that_replay_tells(hostile, reported, parts):
    result, options = reported[0], {key: value for key, value in PLAY.items() if key != "jobs"}
    replays = [sim.replay(hostile, game=game, **options) for game in (result.typical_win, result.typical_loss)]
    assert [replay.winner for replay in replays] == ["heroes", "overlord"]
    assert [part.page for part in parts if isinstance(part, Inset)] == [replay.page() for replay in replays]


def test_a_saved_result_gives_the_same_report_with_no_game_played_and_no_policy(reported, tmp_path, monkeypatch):
    monkeypatch.delattr(Batch, "play")
    monkeypatch.delattr("sim.batches.match.Match.mind")
    with pytest.raises(SystemExit) as stopped:
        main(["report", str(reported[1] / "run.saved.json"), "--out", str(tmp_path)])
    assert stopped.value.code == 0
    for name in ("run.html", "energy.svg", "tables/run-kills.csv"):
        assert (tmp_path / name).read_bytes() == (reported[1] / name).read_bytes()


@pytest.mark.parametrize("spoil", [lambda moves: moves[:-1], lambda moves: [2**70], lambda moves: moves[::-1]])
def test_moves_that_no_longer_fit_the_rules_are_not_shown_as_a_game(reported, spoil):
    saved = json.loads((reported[1] / "run.saved.json").read_text())
    moves = {int(game): spoil(each) for game, each in saved["findings"]["moves"].items()}
    shown = list(typical_games(reported[0]._setup, reported[0]._tables, moves))
    assert sum("cannot be shown" in getattr(part, "text", "") for part in shown) == 2
    assert not any(isinstance(part, Inset) for part in shown)


@pytest.mark.parametrize("damage", [lambda counts: counts.pop("tiles"), lambda counts: counts["kills"].pop()])
def test_counts_that_only_the_page_reads_are_checked_too(reported, tmp_path, damage):
    saved = json.loads((reported[1] / "run.saved.json").read_text())
    damage(saved["findings"]["counts"])
    (tmp_path / "x.json").write_text(json.dumps(saved))
    with pytest.raises(sim.InputError, match="damaged"):
        sim.load_result(tmp_path / "x.json")


def test_one_unfinished_game_has_a_report_that_names_the_policy_that_stalls():
    free = 'actions.fidget={who="heroes", price="free", do={increase="n"}}'
    result = sim.run(DUEL, games=1, settings=[STALLS, "counters.n={start=0}", free], **PLAY | {"heroes": WAYWARD})
    doubts = words(to_page(result._report()).rpartition("<h2")[2])
    assert "nobody won" in doubts and "the heroes' policy never ended its turn: 1" in doubts


@pytest.mark.parametrize(("life", "rate"), [(1, 1), (99, 0)])
def test_a_one_sided_run_has_a_report(life, rate):
    result = sim.run(DUEL, games=100, settings=[f"units.ogre.life={life}"], **PLAY)
    assert result.hero_win_rate == rate
    parts = result._report()
    assert any(getattr(part, "text", "").startswith("One side never won") for part in parts)
    titles = [part.text for part in parts if isinstance(part, Heading) and part.level == 3]
    assert titles == [f"A typical win for the {'heroes' if rate else 'Overlord'}"]


@pytest.mark.parametrize("format", ["markdown", "bbcode"])
def test_a_forum_post_is_short_and_says_how_it_came_about(reported, format):
    result = reported[0]
    post = result.render(format)
    for fact in (
        f"{result.hero_win_rate:.1%}",
        "Who wins",
        "brawler",
        "Seed: 1.",
        f"conan-sim {result.to_dict()['version']}",
    ):
        assert fact in post
    assert "Mean gems" in str(result) and "Mean gems" not in post


def test_results_and_charts_show_themselves_in_a_notebook(reported):
    result, show = reported[0], DisplayFormatter().format
    assert "<table>" in show(result)[0]["text/html"]
    for chart in (result.chart("tiles"), sim.odds("2R").chart()):
        picture = show(chart)[0]["image/png"]
        assert (base64.b64decode(picture) if isinstance(picture, str) else picture).startswith(b"\x89PNG")
    with pytest.raises(sim.InputError, match="choose from endings, closeness"):
        result.chart("tile")


def test_every_table_goes_to_pandas(reported):
    for table in (*reported[0].tables.values(), reported[0].rows):
        frame = table.to_pandas()
        assert isinstance(frame, pd.DataFrame) and frame.shape == table.shape


def test_how_far_each_side_gets_agrees_with_the_endings(parts):
    fates = next(part for part in parts if isinstance(part, Table) and part.title == "How far each side gets")
    assert [f"{NAMES['Foe']}: dead", "100%", "0%"] in fates.texts()
