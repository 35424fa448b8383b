"""Every decision of every bundled scenario has words, and every legal action a control."""

from collections import Counter

import pytest

from benchmarks.testbed.small import small_scenario
from sim.api.playing.menus import Focus, Menus
from sim.batches.match import Match
from sim.batches.playthrough import playthrough
from sim.batches.policies import SEASONED, Policy
from sim.batches.sitting import legal_in
from sim.engine.state.actions import actor_of, kind_of
from sim.engine.state.game import Decision, Task
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.messages import speaking
from sim.report.playing.casting import Cards
from sim.scenario.files import bundled_scenarios
from sim.scenario.load import load_scenario
from tests.support.playing import RARITIES
from tests.support.secrets import BLUFFS

RANDOM = Policy("random", "random")


def controls_of(menus, model):
    """All that can be reached by clicking, once a model is chosen."""
    frontier, seen = [Focus(model)], set()
    while frontier:
        if (focus := frontier.pop()) not in seen:
            seen.add(focus)
            menu = menus.menu(focus)
            assert menu.rows or menu.passing, "a dead end"
            controls = [*(each for row in menu.rows for each in row.controls), *menu.on_table.values()]
            yield from filter(None, [*controls, menu.passing])
            frontier += [each.focus for each in controls if not each.moves]


def crawl(scenario, games):
    """Each decision is tried once for each step that asks it, and for each kind of action when it is first legal."""
    match, cards, tried, kinds = Match(scenario, SEASONED, SEASONED), Cards(scenario), set(), Counter()
    pairs = [match, match.played_by(0, RANDOM).played_by(1, RANDOM)]
    for index in range(games):
        for game in (moment.game for moment in playthrough(pairs[index % 2], 1, index) if not moment.game.over):
            frame, legal = top(game), legal_in(game)
            asker = game.decision, frame.task, frame.step * (frame.task == Task.CHOICE)
            if (new := next((move for move in legal if (asker, kind_of(move)) not in tried), None)) is None:
                continue
            kinds[game.decision] += 1
            with speaking(("en", "fr")[kinds.total() % 2]):
                menus = Menus(scenario, cards, game)
                menu = menus.menu(Focus(actor_of(new)))
                controls = list(controls_of(menus, menu.model))
            wanted = {move for move in legal if menu.model is None or actor_of(move) in (menu.model, NONE)}
            words = [menu.question.text, *(each.label for each in controls)]
            assert all(text.strip() and "{" not in text for text in words), words
            assert {each.moves[0] for each in controls if each.moves} == wanted >= {new}, menu.question
            tried |= {(asker, kind_of(move)) for move in wanted}
    return set(kinds)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_decision_of_a_bundled_scenario_has_words_and_controls(name):
    assert {Decision.HERO_ACTION, Decision.TILE, Decision.REROLL} <= crawl(load_scenario(name), games=2)


def test_so_has_every_kind_of_decision_that_the_engine_can_ask():
    scenarios = [small_scenario(RARITIES), small_scenario(BLUFFS), load_scenario("heist")]
    assert set().union(*(crawl(each, games=16) for each in scenarios)) == set(Decision) - {Decision.NOTHING}
