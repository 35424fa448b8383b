"""Whatever goes wrong around a study, it ends in a right result or a clear message, and earlier results stay whole."""

import _thread
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

import sim
from sim.batches import batch
from sim.batches.sample import Sample
from sim.cli.main import main
from sim.study import core
from sim.study.core import Study
from tests.support.duel import BRAWL, DUEL, figures, flags

pytestmark = pytest.mark.usefixtures("undrawn")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def saved(tmp_path_factory, undrawn):
    folder = tmp_path_factory.mktemp("earlier")
    sim.run(DUEL, games=10, out=folder, **BRAWL)
    return contents(folder)


@pytest.fixture
def earlier(saved, tmp_path):
    """The files of an earlier run, in `tmp_path`."""
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content)
    return saved


@contextmanager
def room_for(size):
    """The system refuses to let any file grow further, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_that_fills_during_the_games_stops_them_and_spares_the_earlier_result(earlier, tmp_path):
    with room_for(4000), pytest.raises(sim.InputError, match="cannot write the games' rows"):
        sim.run(DUEL, games=5000, out=tmp_path, **BRAWL)
    assert contents(tmp_path).items() >= earlier.items()


def test_a_disk_that_fills_at_the_end_loses_neither_result(earlier, tmp_path, capsys):
    with room_for(15_000), pytest.raises(SystemExit, match="2"):
        main(["run", DUEL, "--games", "77", "--out", str(tmp_path), *flags(BRAWL)])
    said = capsys.readouterr()
    assert "of 77 games" in said.out
    assert f"Error: cannot write {tmp_path}" in said.err
    assert ".part" not in said.err
    assert contents(tmp_path).items() >= earlier.items()

    again = sim.run(DUEL, games=77, out=tmp_path, **BRAWL)
    assert (again._setup.played, len(again.rows)) == (0, 77)
    assert set(tmp_path.rglob("*")) == {*again.files, tmp_path / "tables"}


def test_one_file_that_cannot_be_replaced_keeps_all_from_being_replaced(earlier, tmp_path):
    (tmp_path / "games.parquet").unlink()
    (tmp_path / "games.parquet").mkdir()
    with pytest.raises(sim.InputError, match=r"games\.parquet: it is a folder"):
        sim.run(DUEL, games=20, out=tmp_path, **BRAWL)
    assert (tmp_path / "run.saved.json").read_bytes() == earlier["run.saved.json"]


def test_an_out_that_cannot_be_written_is_refused_before_any_game(monkeypatch, tmp_path):
    monkeypatch.setattr(batch.Batch, "play", lambda self: pytest.fail("games were played"))
    (tmp_path / "file").touch()
    (tmp_path / "locked").mkdir(0o555)
    read_only = [] if os.access(tmp_path / "locked", os.W_OK) else ["locked"]  # not for root, nor on Windows
    for name in ["file", "file/inside", "x" * 300, *read_only]:
        with pytest.raises(sim.InputError, match="cannot write in"):
            sim.run(DUEL, out=tmp_path / name, **BRAWL)


def test_a_second_run_in_one_folder_is_refused_until_the_first_has_ended(earlier, tmp_path):
    with Study(DUEL, "run", out=tmp_path, **BRAWL):
        with pytest.raises(sim.InputError, match="another run is writing in"):
            sim.run(DUEL, games=5, out=tmp_path, **BRAWL)
        with Study(DUEL, "compare", out=tmp_path, **BRAWL):
            pass
    assert contents(tmp_path) == earlier
    with Study(DUEL, "run", out=tmp_path, **BRAWL) as study:
        assert study.out == tmp_path


def test_a_killed_run_frees_its_folder_and_goes_on_from_its_last_checkpoint(tmp_path):
    script = f"""
import os, sim
from sim.study import core
from sim.batches import checkpoint
save = checkpoint.Checkpoint.save
def dying(self, seed):
    save(self, seed)
    if any(sample.games for sample in self._samples.values()):
        os._exit(9)
core._CHECKPOINT_SECONDS, checkpoint.Checkpoint.save = 0, dying
sim.run({DUEL!r}, games=3000, out={str(tmp_path)!r}, **{BRAWL!r})
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    resumed, whole = (sim.run(DUEL, games=3000, rows=True, out=out, **BRAWL) for out in (tmp_path, None))
    assert resumed._setup.played < whole._setup.played
    assert figures(resumed) == figures(whole)
    assert resumed.rows.equals(whole.rows)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-40], lambda data: data[::-1]])
def test_a_damaged_result_is_refused_by_name(saved, tmp_path, damage):
    path = tmp_path / "run.saved.json"
    path.write_bytes(damage(saved[path.name]))
    for read in (sim.load_result, sim.run):
        with pytest.raises(sim.InputError, match=r"run\.saved\.json is not a saved result"):
            read(path)


def test_a_closed_pipe_ends_quietly_after_the_files_are_written(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = ["sweep", DUEL, "rounds=2", "--games", "5", "--out", str(tmp_path), *flags(BRAWL)]
    # Both streams, as with `2>&1 | head`.
    ended = subprocess.run([sys.executable, "-m", "sim", *words], stdout=writing, stderr=writing, check=False)
    os.close(writing)
    assert ended.returncode == 1
    assert sim.load_result(tmp_path / "sweep.saved.json").table["games"].to_list() == [5]


@pytest.fixture
def ctrl_c(monkeypatch):
    """Pressed as soon as a game has been counted."""
    add, pressed = Sample.add, []

    def adding(sample, chunk):
        add(sample, chunk)
        if not pressed:
            pressed.append(True)
            _thread.interrupt_main()

    monkeypatch.setattr(Sample, "add", adding)
    monkeypatch.setattr(batch, "_GRACE_SECONDS", 60)  # however busy the machine
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_an_expert_and_leaves_no_worker_and_the_earlier_result(earlier, tmp_path, ctrl_c):
    before = set(threading.enumerate())
    with pytest.raises(sim.Interrupted) as stopped:
        sim.run(DUEL, games=core.MAX_GAMES, heroes="expert", overlord="expert", jobs=2, out=tmp_path)
    assert stopped.value.result.partial
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()
    assert contents(tmp_path).items() >= earlier.items()


def test_ctrl_c_on_a_full_disk_still_gives_the_partial_result(tmp_path, ctrl_c, caplog):
    with room_for(500), pytest.raises(sim.Interrupted):
        sim.sweep(DUEL, "rounds=3", games=core.MAX_GAMES, out=tmp_path, **BRAWL)
    assert "could not be kept" in caplog.text
    assert not contents(tmp_path)
