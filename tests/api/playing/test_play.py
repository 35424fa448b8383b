"""`sim.play`: the engine's own game, in words."""

import re
from pathlib import Path

import pytest

import sim
from sim.batches.imagining import imagine
from sim.batches.playthrough import take_events
from sim.batches.retracing import retrace
from sim.engine.machine import apply, position_hash
from sim.engine.state.actions import PASS
from sim.engine.state.events import Happening, Journal
from sim.engine.state.game import Game
from sim.folders import SCENARIOS
from sim.messages import speaking
from sim.report.playing.refusals import refusal
from tests.support.duel import DUEL
from tests.support.playing import QUICKLY, act, small_file, wander

HALL = 'heroes.hero.items = ["sword"]\nunits.ogre = { life = 3, armor = 1, areas = ["d"] }\n'


def start(folder, *layers, **options):
    game = sim.play(small_file(folder, HALL, *layers), **{"opponent": "seasoned", "seed": 1} | options)
    if "Aggressive" in game.question:
        act(game, "Aggressive")
    return game


@pytest.mark.parametrize("side", ["heroes", "overlord", "both"])
def test_a_game_is_the_engines_own_for_its_decisions(side):
    game = wander(sim.play("tutorial", side=side, opponent="seasoned", seed=3), seed=1)
    sitting = game._session.sitting
    *_, end = retrace(sitting.scenario, 3, 0, sitting.decisions)
    assert game.over and position_hash(end.game) == position_hash(sitting.game)
    assert game.winner == ("heroes", "overlord")[end.game.winner] and game.actions == []
    assert game.question in game.log[-1]


def test_a_walk_over_several_areas_is_one_action_with_its_cost(tmp_path):
    game = start(tmp_path)
    assert [each.text for each in game.actions if each.kind == "move"] == [
        "Hero: Move to B (movement 1)",
        "Hero: Move to C (movement 2)",
        "Hero: Move to D (movement 3, 1 gem)",
    ]
    assert len(game.apply("Hero: Move to D (movement 3, 1 gem)")) == 4
    assert "D: Hero (Sword), Ogre (life 3)" in str(game) and "Reserve 9, Spent 1" in str(game)
    game.undo()
    assert "A: Hero" in str(game)


def test_a_walk_goes_round_a_fall_and_the_short_way_stays_on_offer(tmp_path):
    game = start(tmp_path, 'board.borders = [{ from = "a", to = "c", kind = "drop", fall = "1R" }]')
    assert [each.text for each in game.actions if "Move to C" in each.text] == [
        "Hero: Move to C (movement 2)",
        "Hero: Move to C (straight across, movement 1, with a fall)",
    ]


def test_a_walk_stops_where_something_is_found(tmp_path):
    game = start(tmp_path, 'things.idol = { encumbrance = 1, hidden_among = ["b"] }')
    act(game, "Move to D")
    assert "B: Hero (Sword), Idol" in str(game)


def test_an_undone_move_meets_the_same_dice_again(tmp_path):
    game = start(tmp_path, 'units.ogre.areas = ["a"]')
    before, told = str(game), act(game, "Sword, 3 gems")
    game.undo()
    assert str(game) == before and act(game, "Sword, 3 gems") == told


def test_guard_and_rerolls_can_be_left_to_the_computer():
    def asked(delegate):
        game, questions = sim.play(DUEL, opponent="seasoned", seed=1, delegate=delegate), []
        while not game.over:
            questions.append(game.question)
            game.apply(next((each for each in game.actions if each.kind in ("melee", "aggressive")), game.actions[-1]))
        return {word for word in ("Guard?", "reroll a die?") if word in " ".join(questions)}

    assert [asked(each) for each in ((), "guard", ["guard", "rerolls"])] == [
        {"Guard?", "reroll a die?"},
        {"reroll a die?"},
        set(),
    ]


def struck(game, action, games=1500):
    """The damage in each of many games, with no reroll and no other Guard."""
    journal, copy, damages = Journal(), Game(), []
    for key in range(games):
        imagine(copy, game._session.sitting.game, 0, key)
        copy.journal, copy.recording = journal, True
        apply(copy, action._offer.moves[0])
        while not (hits := [each.amount for each in take_events(journal) if each.kind == Happening.DAMAGE]):
            apply(copy, PASS)
        damages.append(hits[0])
    return damages


def test_the_odds_of_an_attack_and_of_a_guard_are_what_the_engine_rolls(tmp_path):
    ogre = 'units.ogre = { areas = ["a"], melee = "3R", items = ["leather-armor"] }'
    game = start(tmp_path, ogre, 'heroes.hero.items = ["chain-mail"]')
    attack = next(each for each in game.actions if "unarmed, 5 gems" in each.text)
    dealt = struck(game, attack)
    assert attack.odds.chance == pytest.approx(dealt.count(3) / len(dealt), abs=0.035)
    assert attack.odds.damage == pytest.approx(sum(dealt) / len(dealt), abs=0.1)
    act(game, "End the heroes' turn")
    for guard in (game.actions[1], game.actions[-1]):
        taken = struck(game, guard)
        assert guard.odds.chance == pytest.approx(taken.count(0) / len(taken), abs=0.035)
        assert guard.odds.damage == pytest.approx(sum(taken) / len(taken), abs=0.1)


@pytest.mark.parametrize(
    ("layer", "target", "reason"),
    [
        ("sheets.plain.move.limit = 0", ("area", 3), "takes 3 movement points, hindering included. Hero has 2"),
        ('board.borders = [{ between = ["a", "b"], kind = "wall" }]', ("area", 1), "A wall"),
        ('units.ogre = { areas = ["a"], skills = ["blocking"] }', ("area", 1), "Blocking"),
        ("board.areas.d.capacity = 1", ("area", 3), "full"),
        ("", ("piece", 1), "out of reach in melee"),
        ('heroes.hero.items = ["crossbow"]\nboard.sight.a = ["b"]', ("piece", 1), "no line of sight"),
        ('units.ogre.areas = ["a"]\nsheets.plain.melee.limit = 0', ("piece", 1), "exertion limit of 0"),
    ],
)
def test_a_move_that_is_not_allowed_has_its_reason(tmp_path, layer, target, reason):
    game = start(tmp_path, layer)
    assert target not in [each._offer.target for each in game.actions if each._offer.is_direct]
    assert reason in refusal(game._session.scenario, game._session.seen(), 0, target)


def test_a_replay_is_taken_over_at_any_decision():
    replay = sim.replay("tutorial", seed=2, game=5)
    game = replay.take_over(30, side="both")
    told = [line["text"] for line in replay.to_dict()["lines"]]
    assert game._session.sitting.decisions == replay._sitting().decisions[:30]
    assert len(game.log) > 30 and set(game.log) <= set(told)
    assert wander(game, seed=1).over and not game._session.heading.is_unaided


def test_the_game_is_told_in_the_language_of_the_reader():
    game = wander(sim.play("picts", opponent="seasoned", seed=1), seed=2, decisions=25)
    with speaking("fr"):
        words = " ".join([str(game), *game.log, *map(repr, game.actions)])
    assert "Rivière" in words and not re.search(r"\b(the|with|gems?|moves?|hunters)\b", words, re.IGNORECASE)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda game: sim.play(DUEL, side="conan"), "side must be 'heroes' or 'overlord' or 'both', not 'conan'"),
        (lambda game: sim.play(DUEL, delegate=["moves"]), "delegate must be 'guard' or 'rerolls'"),
        (lambda game: game.apply("Fly"), "'Fly' is not one of the legal actions"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.review(), "not over yet"),
        (lambda game: game.play_out(0), "games must be a whole number"),
        (lambda game: (game.resign(), game.coach()), "the game is over"),
    ],
)
def test_a_wrong_call_says_why(call, said):
    with pytest.raises(sim.InputError, match=said):
        call(sim.play(DUEL, opponent="random"))


def test_the_examples_of_the_page_run(tmp_path, monkeypatch):
    """On the duel, whose players learn in a moment."""
    monkeypatch.chdir(tmp_path)
    page, names = (SCENARIOS.parent / "docs" / "play.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example.replace('"picts"', repr(DUEL)).replace('"trained"', repr(QUICKLY)), names)
    assert names["game"].over and Path("first.game.json").exists() and Path("replay-first.html").exists()
