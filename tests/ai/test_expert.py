import sim
from benchmarks.testbed.small import small_scenario
from sim.ai.mind import wake
from sim.batches.chunks import play_chunk
from sim.batches.match import Match
from sim.batches.policies import find_policy
from sim.engine.machine import apply, new_game, start
from sim.engine.state.codes import Side
from sim.engine.state.events import Journal
from sim.jit.compile import call
from sim.scenario.load import load_scenario

SIDES = (Side.HEROES, Side.OVERLORD)
QUICK = "expert:playouts=20"


def match_of(scenario, heroes, overlord):
    return Match(scenario, find_policy(heroes, Side.HEROES), find_policy(overlord, Side.OVERLORD))


def rows(match, first, count):
    return play_chunk(match, 1, first, count, False, None).rows.tobytes()


def test_looking_ahead_leaves_the_real_game_and_its_journal_untouched():
    match, journal = match_of(load_scenario("tutorial"), QUICK, QUICK), Journal()
    game, minds = new_game(match.scenario.record, journal), [match.mind(side) for side in SIDES]
    for mind in minds:
        wake(mind, 1, 0)
    start(game, 1, 0)
    while not game.over:
        before, mind = (bytes(game), bytes(journal)), minds[game.decider]
        move = call(mind.policy, game, mind)
        assert (bytes(game), bytes(journal)) == before
        assert apply(game, move)
    assert all(mind.memory.whole_game for mind in minds), "both sides have played games out"


def test_expert_takes_a_sure_win_that_its_weights_make_seasoned_miss():
    scenario = small_scenario("""
        rounds = 1
        dice.orange = [1, 1, 1, 1, 1, 1]
        heroes.hero = { gems = 3, items = ["sword"] }
        units.ogre.life = 4
        overlord.reserve = 0
        special.omen.when.end_of_turn = "heroes"
        special.omen.if.dead = "ogre"
        special.omen.do = { increase = "omens", by = 1 }
        counters.omens = 0
        victory.heroes = { counter = "omens", at_least = 1 }
    """)

    def winners(heroes):
        return set(play_chunk(match_of(scenario, heroes, "seasoned"), 1, 0, 10, False, None).rows["winner"])

    assert winners("seasoned:assault=0") == {Side.OVERLORD}
    assert winners("expert:assault=0") == {Side.HEROES}


def test_experts_games_are_the_same_in_any_chunks_and_on_any_jobs():
    scenario = load_scenario("tutorial")
    match = match_of(scenario, QUICK, QUICK)
    whole = rows(match, 0, 6)
    assert whole == rows(match, 0, 1) + rows(match, 1, 2) + rows(match, 3, 3)
    assert whole != rows(match_of(scenario, "seasoned", "seasoned"), 0, 6), "the budget is enough to change a game"
    options = {"games": 6, "seed": 1, "rows": True, "heroes": QUICK, "overlord": QUICK}
    one, two = (sim.run("tutorial", jobs=jobs, **options) for jobs in (1, 2))
    assert one.rows.equals(two.rows)
