import random
import re
from collections import Counter, defaultdict

import numpy as np
import pytest

from sim.batches.chronicles import chronicles
from sim.batches.playthrough import playthrough
from sim.engine.state.codes import Side
from sim.report.words.deeds import account, clause, piece_name, title
from sim.report.words.naming import called
from sim.report.words.narration import Narrator
from sim.study.core import Study
from sim.study.story.branching import branches
from sim.study.story.contrasts import habits, idlers
from sim.study.story.deeds import ANY, FIRST_ABILITY, Deed, Occasion, Tale, Teller, Verb
from sim.study.story.interest import Interest
from sim.study.story.ledger import Ledger
from sim.study.story.lines import USUAL, line_of, rut_of
from tests.support.duel import DUEL


def seasoned(scenario, *settings):
    return Study(scenario, settings=settings, seed=1, quiet=True).match()


def told_by_round(match, game):
    narrator, rounds, now = Narrator(match.scenario), defaultdict(str), 0
    for line in (line for moment in playthrough(match, 1, game) for line in narrator.tell(moment)):
        now = int(found[1]) if (found := re.fullmatch(r"Round (\d+)", line.text)) else now
        rounds[now] += line.text + "\n"
    return rounds


def as_a_replay_says(scenario, deed):
    def piece(number):
        return re.escape(piece_name(scenario, number)) + r"( \d+)?"

    def area(number):
        return ".*" if number == ANY else re.escape(called(scenario.names.areas[number]))

    who = ".*" if deed.who == ANY else piece(deed.who)
    match deed.verb:
        case Verb.KILLS if deed.detail == ANY:
            return f"{who} kills {piece(deed.what)}"
        case Verb.KILLS:
            is_card = deed.detail < FIRST_ABILITY
            means = piece(deed.detail) if is_card else called(scenario.names.abilities[deed.detail - FIRST_ABILITY])
            return f"{who} (attacks .* with|throws|uses) {means}(?s:.*){who} kills {piece(deed.what)}"
        case Verb.FINDS:
            return f"{piece(deed.what)} is found in {area(deed.detail)}"
        case Verb.OPENS:
            return f"{who} opens {piece(deed.what)}"
        case Verb.USES:
            return f"{who} uses {re.escape(called(scenario.names.abilities[deed.what]))}"
        case Verb.THROWS:
            return f"{who} throws {piece(deed.what)} at {area(deed.detail)}"
        case Verb.WRECKS:
            return f"{who} breaks through from .* to {area(deed.detail)}"
        case Verb.CARRIES | Verb.LEAVES:
            return f"{who} flees from {area(deed.detail)}"
        case Verb.RESTS:
            return f"{who} is Cautious"
        case Verb.LEADS:
            return f"The Overlord (activates|sends) {re.escape(called(scenario.names.tiles[deed.what]))}"


@pytest.mark.parametrize("name", ["picts", "heist", "mad-shaman", "tigress"])
def test_each_deed_is_in_the_replay_of_its_game_in_its_round_and_has_words(name):
    match, checked = seasoned(name), set()
    teller = Teller(match.scenario)
    for game in chronicles(match, 1, range(3)):
        told = told_by_round(match, game.game)
        for deed, occasion in teller.tale(game).deeds.items():
            said = clause(match.scenario, deed)
            assert said != clause(match.scenario, deed, done=False)
            if pattern := as_a_replay_says(match.scenario, deed):
                checked.add(deed.verb)
                assert re.search(pattern, told[occasion.round], re.IGNORECASE), (game.game, occasion.round, said)
    assert len(checked) >= 3


def test_lines_share_no_game_and_each_figure_is_that_of_the_games_that_bear_its_title():
    match = seasoned("tutorial")
    teller = Teller(match.scenario)
    tales, interest = [teller.tale(game) for game in chronicles(match, 1, range(400))], Interest(match.scenario, teller)
    ledger, sorted_games = Ledger(tales), Counter()
    for side in (Side.HEROES, Side.OVERLORD):
        for line in (line_of(branch, ledger, interest, side) for branch in branches(ledger, interest, side)):
            games = [t for t in tales if t.winner == side and all((d in t.deeds) == done for d, done in line.marks)]
            sorted_games.update(tale.game for tale in games)
            assert line.games == len(games) and tales[line.game] in games
            for step in line.steps:
                assert step.games == sum(step.deed in tale.deeds for tale in games)
                assert step.deed in tales[line.game].deeds and step.round <= line.steps[-1].round
                assert step.games >= USUAL * len(games) or step is line.steps[-1]
            for leg in line.legs:
                assert leg.games == sum((leg.who, leg.origin, leg.to) in tale.strides for tale in games)
            assert title(match.scenario, line) and "The end, in round" in account(match.scenario, line)
    assert set(sorted_games.values()) == {1} and len(sorted_games) > 300


@pytest.fixture(scope="module")
def bridge():
    scenario = seasoned("tutorial").scenario
    captain = [label.id for label in scenario.names.pieces].index("captain")
    return scenario, Interest(scenario, Teller(scenario)), captain


def made_up(game, *deeds):
    everything = [*deeds, *(deed._replace(who=ANY) for deed in deeds if deed.verb == Verb.KILLS)]
    everything.append(Deed(Verb.ENDS, Side.HEROES, 6))
    return Tale(game, Side.HEROES, dict.fromkeys(everything, Occasion(2, 0, 0)), Counter(everything), set())


@pytest.mark.parametrize(
    ("by_conan", "games", "titles", "is_rut"),
    [
        (120, 200, ["Conan kills Captain", "Shevatas kills Captain"], False),
        (196, 200, ['the ending is "Captain dead"'], True),
        (20, 20, ["Conan kills Captain"], False),
    ],
)
def test_two_ways_to_win_are_two_lines_and_one_way_is_flagged_if_the_games_are_enough(
    bridge, by_conan, games, titles, is_rut
):
    scenario, interest, captain = bridge
    ledger = Ledger([made_up(game, Deed(Verb.KILLS, 0, captain, int(game >= by_conan))) for game in range(games)])
    lines = [line_of(branch, ledger, interest, 0) for branch in branches(ledger, interest, 0)]
    assert [title(scenario, line) for line in lines] == titles
    assert bool(rut_of(ledger, interest, 0)) == is_rut


def test_players_who_are_alike_are_seldom_said_to_differ_and_a_real_habit_is_found(bridge):
    interest, draw = bridge[1], random.Random(1)
    deeds = [Deed(Verb.ENTERS, 0, area, hero) for area in range(15) for hero in range(2)]
    rests = Deed(Verb.RESTS, 0, ANY, 0)

    def games(*always):
        return [made_up(game, *always, *(deed for deed in deeds if draw.random() < 0.5)) for game in range(40)]

    assert sum(bool(habits(games(), games(), interest, 0)) for _ in range(100)) <= 5
    assert [(each.deed, each.trained, each.seasoned) for each in habits(games(rests), games(), interest, 0)] == [
        (rests, 40, 0)
    ]


def test_a_hero_who_cannot_reach_the_fight_hardly_matters_and_the_one_who_fights_does():
    match = seasoned(DUEL, "board.areas.cell={}", 'heroes.shevatas={area="cell"}', "units.ogre.life=8")
    played = chronicles(match, 1, range(1000))
    conan, shevatas = idlers(match, 1, played, 1)
    assert conan.matters and not conan.hardly_matters and conan.games == 200
    assert shevatas.hardly_matters
    assert conan.wins == np.sum([game.winner == Side.HEROES for game in played[:200]])
