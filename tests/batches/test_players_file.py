import pickle

import pytest

import sim
from sim.batches import players_file
from sim.batches.chunks import play_chunk
from sim.study.core import Study
from tests.support.duel import DUEL


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("players") / "duel.players"
    sim.train(DUEL, games=300, seed=4, write=path)
    return path


def figures(**options):
    return sim.run(DUEL, games=200, seed=4, **options).tables["endings"].to_dicts()


def test_a_file_plays_as_the_players_that_were_trained(written):
    trained = "trained:games=300"
    assert figures(heroes=written, overlord=written) == figures(heroes=trained, overlord=trained) != figures()


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b'games\\": 300', b'games\\": 900'),
        lambda data: pickle.dumps({"heroes": 1}),
    ],
    ids=["empty", "cut", "one bit", "metadata", "pickle"],
)
def test_a_damaged_file_is_refused_by_name(written, tmp_path, harm):
    (tmp_path / "bad.players").write_bytes(harm(written.read_bytes()))
    with pytest.raises(sim.InputError, match=r"bad\.players is damaged"):
        figures(heroes=tmp_path / "bad.players")


def test_a_row_outside_the_network_is_refused_though_the_checksum_is_right(written, monkeypatch):
    good = players_file.read_players(written)
    tensors = players_file.tensors_of(good.record, range(3))
    tensors["heroes.buckets"][0] = 1 << 30
    monkeypatch.setattr(players_file, "tensors_of", lambda *_: tensors)
    with pytest.raises(sim.InputError, match="crafted is damaged"):
        players_file.unpacked(players_file.packed(good.record, (), good.origin).data, "crafted")


def test_a_newer_format_asks_for_an_upgrade(written, tmp_path):
    (tmp_path / "new.players").write_bytes(written.read_bytes().replace(b'format\\": 1', b'format\\": 2'))
    with pytest.raises(sim.InputError, match="newer format"):
        figures(heroes=tmp_path / "new.players")


def test_players_for_another_scenario_or_side_are_refused(written, tmp_path):
    with pytest.raises(sim.InputError, match=r"duel\.players: .* another scenario"):
        sim.run("picts", heroes=written)
    with pytest.raises(sim.InputError, match="another version of this scenario"):
        figures(heroes=written, settings=["units.ogre.life=2"])
    sim.train(DUEL, side="overlord", games=100, write=tmp_path / "one")
    with pytest.raises(sim.InputError, match="for --overlord only"):
        figures(heroes=tmp_path / "one")


def test_other_players_are_never_replaced(written):
    before = written.read_bytes()
    with pytest.raises(sim.InputError, match="exists already"):
        sim.train(DUEL, games=300, seed=5, write=written)
    assert written.read_bytes() == before


def test_a_match_takes_its_players_to_another_machine(written):
    match = Study(DUEL, heroes=written).match()
    here, there = (play_chunk(each, 1, 0, 100, False, None).rows for each in (match, pickle.loads(pickle.dumps(match))))
    assert len(here) == 100 and (here == there).all()


def test_a_saved_result_names_the_file_and_does_not_put_others_in_its_place(written, tmp_path):
    result = sim.run(DUEL, games=5, heroes=written)
    (tmp_path / "run.json").write_text(sim.study.saved.dumps("run", result._setup, result._findings))
    with pytest.raises(sim.InputError, match=r"duel\.players, which it does not hold: name it with --heroes"):
        sim.run(tmp_path / "run.json")


def test_tuning_writes_no_file_of_weights_that_would_lose_the_players(written, tmp_path):
    with pytest.raises(sim.InputError, match="cannot name the players"):
        sim.tune(DUEL, "heroes", heroes=written, write=tmp_path / "tuned.toml")


def test_a_policy_of_ones_own_is_told_that_it_has_no_players(tmp_path):
    (tmp_path / "mine.py").write_text("from sim.policy import bundled\n\ndecide = bundled('trained')\n")
    with pytest.raises(sim.InputError, match="cannot fall back on 'trained'"):
        figures(heroes=tmp_path / "mine.py")
