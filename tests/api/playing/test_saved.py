"""A game as a file."""

import json
import re
from pathlib import Path

import pytest

import sim
from sim.api.playing import hosting
from sim.api.playing.menus import Focus
from sim.messages import speaking
from tests.support.duel import BRAWLER, DUEL
from tests.support.playing import SECRETS, act, small_file, wander

PINNED = Path(__file__).with_name("format-1.game.json")  # leave it as it is: every release must show it


def told(replay):
    return [line["text"] for line in replay.to_dict()["lines"]]


def changed(path, folder, change):
    stated = json.loads(path.read_text("utf-8"))
    change(stated)
    (copy := folder / "changed.game.json").write_text(json.dumps(stated), "utf-8")
    return copy


@pytest.mark.parametrize("name", SECRETS)
def test_a_saved_game_goes_on_where_it_was(tmp_path, name):
    game = wander(sim.play(small_file(tmp_path, SECRETS[name]), opponent="seasoned", seed=1), seed=1, decisions=8)
    path = game.save(tmp_path / "mine")
    again = sim.play(path)
    assert (str(again), again.log, again.actions) == (str(game), game.log, game.actions)
    assert again.save(tmp_path / "again").read_bytes() == path.read_bytes()
    assert tmp_path.name not in path.read_text("utf-8")
    game.undo(), again.undo()
    assert str(again) == str(game) and wander(again, seed=2).over


def test_the_pinned_game_opens_as_a_replay():
    replay = sim.replay(PINNED)
    assert "\n".join(told(replay)) + "\n" == PINNED.with_name("format-1.txt").read_text("utf-8")
    steps = json.loads(re.search('type="application/json">(.*?)</script>', replay.page())[1])["steps"]
    assert [text for step in steps for _level, text in step["lines"]] == told(replay)
    with speaking("fr"):
        assert "Tour des héros" in told(sim.replay(PINNED))
    scene = hosting.scene(PINNED, 3, Focus(), "en")
    assert scene.heading.outcome.winner == replay.winner and scene.frame.stands[0].area


@pytest.mark.parametrize(
    "correction",
    [
        lambda stated: stated["scenario"]["overlord"].update(recovery=1),
        lambda stated: stated["scenario"].update(rounds=1),
        lambda stated: stated["scenario"].update(gone="a key that is no longer known"),
        lambda stated: stated["decisions"].reverse(),
    ],
)
def test_under_corrected_rules_a_game_is_still_shown_and_says_that_it_cannot_go_on(tmp_path, correction):
    game = wander(sim.play("tutorial", opponent="seasoned", seed=1), seed=1, decisions=30)
    path = changed(game.save(tmp_path / "mine"), tmp_path, correction)
    with pytest.raises(sim.InputError, match="can be watched as a replay, but no longer played on"):
        sim.play(path)
    assert told(sim.replay(path)) == game.log
    scene = hosting.scene(path, None, Focus(), "en")
    assert "no longer played on" in scene.frozen and scene.menu is None and scene.steps > 30


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda stated: stated.update(format=2), "newer format"),
        (lambda stated: stated.update(kind="run"), "is not a saved game"),
        (lambda stated: stated.update(seed="x"), "damaged: seed"),
        (lambda stated: stated.update(frames=[]), "damaged: frames"),
        (lambda stated: stated["frames"][1].update(actor=99), "damaged: frames"),
        (lambda stated: stated["decisions"].pop(), "damaged: frames"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage, said):
    for door in (sim.play, sim.replay):
        with pytest.raises(sim.InputError, match=said):
            door(changed(PINNED, tmp_path, damage))


def test_a_saved_game_runs_no_policy_of_a_users_unless_it_is_named_again(tmp_path):
    game = sim.play(DUEL, opponent="random", seed=1)
    act(game, "Aggressive")
    path = changed(game.save(tmp_path / "mine"), tmp_path, lambda stated: stated["heading"].update(opponent=BRAWLER))
    with pytest.raises(sim.InputError, match="name it as `opponent`"):
        sim.play(path)
    assert sim.play(path, opponent="novice").log == game.log
