import json
from pathlib import Path

import polars as pl
import pytest

import sim
from sim.batches import batch, checkpoint
from sim.batches.policies import find_policy
from sim.batches.sample import Sample
from sim.engine.state.codes import Side
from sim.report.formats.result import Format
from tests.support.duel import AT_RANDOM, BRAWL, DUEL, figures

pytestmark = pytest.mark.usefixtures("undrawn")

STUDIES = {
    "run": lambda **options: sim.run(DUEL, **options),
    "compare": lambda **options: sim.compare(DUEL, "long", "units.ogre.life=9", **options),
    "sweep": lambda **options: sim.sweep(DUEL, "rounds=2..3", "overlord.recovery=1,5", **options),
    "balance": lambda **options: sim.balance(DUEL, knobs=["units.ogre.life=9..20"], levels=(), **options),
}


@pytest.fixture
def stop_after(monkeypatch):
    """Ctrl-C, as the waiting thread meets it, once a number of games have been counted."""

    def arm(games):
        add, play, counted = Sample.add, batch.Batch.play, [0]

        def stopping(self):
            def counting(sample, chunk):
                add(sample, chunk)
                counted[0] += len(chunk.rows)
                self._signal.stop = counted[0] >= games

            monkeypatch.setattr(Sample, "add", counting)
            self._chunk = 50
            play(self)
            if counted[0] >= games:
                monkeypatch.undo()
                raise KeyboardInterrupt

        monkeypatch.setattr(batch.Batch, "play", stopping)

    return arm


@pytest.mark.parametrize("kind", STUDIES)
def test_an_interrupted_study_goes_on_to_the_same_result_and_can_be_read_again(tmp_path, stop_after, kind):
    study, unseeded = STUDIES[kind], BRAWL | {"seed": None, "games": 1000}
    stop_after(1100 if kind == "balance" else 600)
    with pytest.raises(sim.Interrupted) as stopped:
        study(out=tmp_path, **unseeded)
    partial = stopped.value.result
    assert partial.partial
    assert "Partial result" in str(partial)

    resumed, whole = study(out=tmp_path, **unseeded), study(**unseeded | {"seed": partial.seed})
    assert figures(resumed) == figures(whole)
    assert resumed._setup.played == whole._setup.played - partial._setup.played
    assert set(tmp_path.rglob("*")) == {*resumed.files, tmp_path / "tables"}

    loaded = sim.load_result(tmp_path / f"{kind}.saved.json")
    assert all(loaded.render(format) == resumed.render(format) for format in Format)
    if kind == "run":
        rows = sim.run(DUEL, rows=True, **unseeded | {"seed": partial.seed}).rows
        assert pl.read_parquet(tmp_path / "games.parquet").equals(rows)


def test_an_interrupted_tuning_goes_on_to_the_same_result(tmp_path, stop_after):
    asked = BRAWL | {"generations": 2, "trial_games": 5, "games": 20}
    stop_after(150)
    with pytest.raises(sim.Interrupted) as stopped:
        sim.tune(DUEL, "heroes", out=tmp_path, **asked)
    partial = stopped.value.result
    assert "Partial result" in str(partial)
    assert "the best weights so far, after 100 games" in str(partial)
    assert (partial.to_dict()["partial"], partial.to_dict()["gain"]) == (True, None)
    assert partial.table["tuned"].to_list() != partial.table["untuned"].to_list()
    assert find_policy(partial.policy, Side.HEROES).weights == partial.weights
    assert partial.chart().axes
    resumed, whole = (sim.tune(DUEL, "heroes", out=out, **asked) for out in (tmp_path, None))
    assert figures(resumed) == figures(whole)
    assert resumed._setup.played == whole._setup.played - 150


def test_games_of_another_version_or_a_damaged_file_are_not_resumed(tmp_path, stop_after, monkeypatch):
    stop_after(100)
    with pytest.raises(sim.Interrupted):
        sim.run(DUEL, out=tmp_path, games=300, **BRAWL)
    path = tmp_path / "run.unfinished"
    assert checkpoint.Checkpoint(path).seed == 1
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "program_digest", lambda: "another")
        assert checkpoint.Checkpoint(path).seed is None
    whole = path.read_bytes()
    for at in range(100, len(whole) // 2, 97):
        path.write_bytes(whole[:at] + b"\xff" * 150 + whole[at + 150 :])
        assert checkpoint.Checkpoint(path).seed is None
    path.write_bytes(whole[:200])
    assert checkpoint.Checkpoint(path).seed is None


def test_a_run_whose_rows_were_damaged_plays_them_again(tmp_path, stop_after):
    stop_after(100)
    with pytest.raises(sim.Interrupted):
        sim.run(DUEL, out=tmp_path, games=300, **BRAWL)
    (rows,) = tmp_path.glob("run-*.unfinished")
    rows.write_bytes(rows.read_bytes()[::-1])
    again = sim.run(DUEL, out=tmp_path, games=300, **BRAWL)
    assert again.rows.equals(sim.run(DUEL, rows=True, games=300, **BRAWL).rows)


@pytest.fixture(scope="module")
def saved(tmp_path_factory, undrawn):
    result = sim.run(DUEL, variant="long", settings=["units.ogre.life=3"], games=200, **AT_RANDOM)
    return result, result.save(tmp_path_factory.mktemp("saved"))[0]


def test_a_saved_result_is_repeated_without_its_scenario_file(saved):
    result, path = saved
    again = sim.run(path)
    assert (again.seed, again.games, again.hero_wins) == (1, 200, result.hero_wins)
    assert again.tables["energy"].equals(result.tables["energy"])


def test_a_saved_comparison_is_repeated_without_the_files_that_it_compared(tmp_path):
    other = tmp_path / "other.toml"
    other.write_text(Path(DUEL).read_text().replace("life = 14", "life = 2"))
    variants = ("long", other, "units.ogre.life=4")
    result = sim.compare(DUEL, *variants, games=200, **AT_RANDOM)
    other.unlink()
    assert sim.compare(result.save(tmp_path)[0], *variants).table.equals(result.table)


@pytest.mark.parametrize(
    ("change", "read", "said"),
    [
        (lambda data: data.update(format=2), sim.load_result, "Upgrade"),
        (lambda data: data["setup"].pop("seed"), sim.load_result, "damaged: seed"),
        (lambda data: data["findings"]["counts"].pop("fates"), sim.load_result, "damaged"),
        (lambda data: data["setup"]["heroes"].update(source="raise SystemExit"), sim.run, "runs no code"),
        (lambda data: data["setup"]["heroes"].update(file=BRAWL["heroes"]), sim.run, "this version lacks"),
    ],
)
def test_a_saved_result_is_checked_and_runs_no_code(saved, tmp_path, change, read, said):
    data = json.loads(saved[1].read_text())
    change(data)
    (tmp_path / "x.json").write_text(json.dumps(data))
    with pytest.raises(sim.InputError, match=said):
        read(tmp_path / "x.json")
