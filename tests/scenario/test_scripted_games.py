"""Either side can win each published scenario, from its real set-up."""

import pytest

from tests.scenario.scripted import Script

TIME = "Time ran out"
# scenario, winner, reason: the errands
GAMES = {
    ("unmasked-pirate", "heroes", "Gitara is dead and the heroes are away"): [
        "amra-the-lion walk guardroom-south, pick-up sword, run gitara, kill blue-guards-1 1, kill blue-guards-2 1, "
        "kill captain 2, run gate, flee",
        "ngora walk guardroom-south, pick-up ornamental-spear, run gitara, wait 6, "
        "kill captain, kill gitara, run gate, flee",
        "zelata walk gallery-corner, flee",
        "savage-belit walk gallery-corner, flee",
    ],
    ("unmasked-pirate", "overlord", TIME): [],
    ("key-of-kuthchemes", "heroes", "The Spellbook is in the street"): [
        "conan walk red-chest, pick-up red-chest, run street-east"
    ],
    ("key-of-kuthchemes", "overlord", TIME): [],
    ("approached-by-the-vandal", "heroes", "Thaug is dead"): [
        f"{hero} carry keg-{n} north-starboard-4, use throw-a-keg keg-{n}"
        for n, hero in enumerate(("amra-the-lion", "zelata", "savage-belit", "ngora"), 1)
    ],
    ("approached-by-the-vandal", "overlord", TIME): [],
    ("resurrected-horde", "heroes", "Yazdigerd dead"): [
        "shevatas use search-the-corpses 1",
        "niord use search-the-corpses 1",
        "conan use search-the-corpses 1, kill yazdigerd",
    ],
    ("resurrected-horde", "overlord", TIME): [],
    ("smoke-screen", "heroes", "Shuang Mian's head carried out"): [
        "conan run hall-west, pick-up battle-axe, run library-north, walk shuang-mian, kill green-honor-guards-2 1, "
        "kill shuang-mian, pick-up head, run pond, flee",
        "shentu run dungeon, open portcullis 1",
    ],
    ("smoke-screen", "overlord", "All heroes dead"): [],
}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game[0]}-{game[1]}")
def test_a_side_can_win(game):
    scenario, *ending = game
    assert Script(scenario).play(*GAMES[game]).finish() == tuple(ending)
