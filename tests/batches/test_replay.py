"""Replays. To write the golden playthroughs anew: `python -m tests.batches.test_replay`."""

from pathlib import Path
from string import Formatter

import pytest

import sim
from sim.batches.playthrough import Occurrence
from sim.engine.state.events import Happening
from sim.report.words.narration import Narrator
from sim.report.words.sentences import sentence
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario
from tests.support.duel import AT_RANDOM, BRAWL, DUEL

GOLDEN = Path(__file__).parent / "golden"
POLICIES = ("random", "seasoned")


def playthrough(policy):
    lines = sim.replay("picts", seed=1, heroes=policy, overlord=policy).to_dict()["lines"]
    depth = {"round": 0, "turn": 1, "action": 2, "detail": 3}
    return "".join(f"{'  ' * depth[line['level']]}{line['text']}\n" for line in lines)


@pytest.mark.parametrize("policy", POLICIES)
def test_the_golden_playthrough_has_not_changed(policy):
    assert playthrough(policy) == (GOLDEN / f"picts-{policy}.txt").read_text("utf-8"), __doc__


def test_a_replay_is_the_game_that_a_run_played():
    rows = sim.run(DUEL, games=30, rows=True, **BRAWL).rows
    replays = [sim.replay(DUEL, game=game, **BRAWL) for game in range(30)]
    assert [(each.winner, each.ending, each.round) for each in replays] == rows["winner", "ending", "round"].rows()


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_every_bundled_scenario_can_be_told_to_its_end(scenario, monkeypatch):
    loaded = load_scenario(scenario)  # once, as that takes longer than a game
    monkeypatch.setattr("sim.study.core.load_scenario", lambda *_, **__: loaded)
    for game in range(8):
        lines = sim.replay(scenario, game=game, **AT_RANDOM).table["text"]
        assert lines[-1].startswith(("The heroes win", "The Overlord wins", "Nobody wins"))


@pytest.mark.parametrize("kind", Happening)
def test_every_happening_has_a_sentence_whose_words_are_known(kind):
    narrator = Narrator(load_scenario("picts"))
    for fields in ((0, 0, 0, 0, 0), (1, 1, 1, 1, 1)):
        event = Occurrence(kind, *fields)
        words = {word for _, word, _, _ in Formatter().parse(sentence(event)) if word}
        assert words <= narrator._words(event)._readers.keys()


if __name__ == "__main__":
    GOLDEN.mkdir(exist_ok=True)
    for name in POLICIES:
        (GOLDEN / f"picts-{name}.txt").write_text(playthrough(name), "utf-8", newline="\n")
