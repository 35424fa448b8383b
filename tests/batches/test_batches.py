import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import sim
from sim.batches.batch import Batch, Threads
from sim.batches.counts import Effort, TileFigure
from sim.batches.playthrough import playthrough
from sim.engine.state.codes import Side
from sim.engine.state.events import Happening
from sim.engine.state.game import OVERLORD_PURSE
from sim.jit.bits import NONE
from sim.scenario.files import bundled_scenarios
from sim.study.core import Study
from tests.support.duel import AT_RANDOM, BRAWL, DUEL, STALLS, WAYWARD, figures


def played(study, games, jobs=1, chunk=None, detailed=True):
    (sample,) = study.samples([study.match()], games, detailed=detailed)
    Batch([sample], Threads(jobs), chunk=chunk).play()
    return sample


def test_counts_are_the_same_on_any_jobs_and_in_any_chunks():
    study = Study("picts", **AT_RANDOM)
    one, *others = (played(study, 1001, jobs, chunk).totals for jobs, chunk in ((1, 1000), (2, 7), (2, None)))
    assert one["endings"].sum() == 1001
    assert all(np.array_equal(one[name], other[name]) for other in others for name in one)


def test_the_last_chunks_shrink_so_that_the_workers_end_together():
    study = Study(DUEL, **BRAWL)
    (sample,) = study.samples([study.match()], 8000)
    pace = tuple(policy.name for policy in sample.match.policies)
    sizes = [order.games for order in Batch([sample], Threads(2), sizes={pace: 1000})._orders()]
    assert (sum(sizes), sizes[0]) == (8000, 1000)
    assert max(sizes[-2:]) < 200
    assert len(sizes) < 20


def test_rows_are_the_same_on_any_jobs_and_agree_with_the_counts():
    one, three = (sim.run(DUEL, games=1001, jobs=jobs, rows=True, **BRAWL) for jobs in (1, 3))
    assert one.rows.equals(three.rows)
    assert figures(one) == figures(three)
    assert one.rows["game"].to_list() == list(range(1001))
    ended = Counter(one.rows.select("winner", "ending", "round").iter_rows())
    assert ended == {row[:3]: row[3] for row in one.table.iter_rows()}
    assert one.tables["heroes"]["death_rate"][0] == (one.rows["conan_life"] == 0).mean() > 0


def test_lean_counts_agree_with_detailed_ones():
    study = Study(DUEL, **BRAWL)
    lean, detailed = played(study, 500, detailed=False), played(study, 500)
    assert all(np.array_equal(lean.totals[name], detailed.totals[name]) for name in lean.totals)
    assert lean.won.sum() == detailed.wins()


@pytest.mark.parametrize("scenario", bundled_scenarios())
def test_counts_match_a_slow_count_of_the_replays(scenario):
    study, games = Study(scenario, **AT_RANDOM), 6
    totals = played(study, games).totals
    slow = {name: np.zeros_like(counts) for name, counts in totals.items()}
    for index in range(games):
        energy, at = {}, 0
        for moment in playthrough(study.match(), 1, index):
            for kind, actor, target, item, amount, extra in moment.events:
                purse, attacker = (-1 if actor == nobody else actor for nobody in (OVERLORD_PURSE, NONE))
                if kind == Happening.ROUND:
                    at = amount
                elif kind == Happening.ENERGY:
                    energy[at, purse] = amount, extra, target
                elif kind == Happening.SPENDS:
                    slow["gems"][purse, item] += amount
                elif kind == Happening.STANCE:
                    slow["stances"][actor, amount, at] += 1
                elif kind == Happening.DAMAGE:
                    slow["damage"][attacker, target] += amount
                elif kind == Happening.DIES:
                    slow["kills"][attacker, target] += 1
                elif kind == Happening.MOVES:
                    slow["hindering"][Effort.MOVEMENT_LOST, actor] += extra
                elif kind == Happening.TILE:
                    slow["tiles"][TileFigure.GEMS, target] += amount
                elif kind == Happening.RULE:
                    slow["rules"][item] += 1
        end = moment.game
        slow["endings"][end.winner, end.ending, end.round] += 1
        for piece in range(end.scenario.piece_count):
            slow["fates"][end.winner, piece, end.pieces[piece].place] += 1
        for (at, purse), gems in energy.items():
            slow["energy"][end.winner, at, purse, range(3), gems] += 1
    for name in ("endings", "fates", "gems", "stances", "damage", "kills", "rules"):
        assert np.array_equal(totals[name], slow[name]), name
    assert np.array_equal(totals["energy"][:, 1:], slow["energy"][:, 1:])
    assert np.array_equal(totals["hindering"][Effort.MOVEMENT_LOST], slow["hindering"][Effort.MOVEMENT_LOST])
    assert np.array_equal(totals["tiles"][TileFigure.GEMS], slow["tiles"][TileFigure.GEMS])


def test_the_tables_add_up():
    tables = sim.run("picts", games=400, **AT_RANDOM).tables
    energy = tables["energy"].filter(who="conan")
    assert energy.row(0) == (0, "conan", 400, 6, 5, 0)
    assert np.allclose(energy["reserve"] + energy["fatigue"] + energy["wounds"], 11)
    assert tables["secrets"]["games"].sum() == tables["closeness"]["games"].sum() == 400
    assert len(tables["secrets"]) == 8
    tiles = tables["tiles"]
    on_tiles = tables["gems"].filter(who="overlord", action="tile")["gems"][0]
    assert (tiles["activations"] * tiles["mean_price"]).sum() == pytest.approx(on_tiles)
    spread = tables["energy_spread"].filter(winner="any", who="conan", zone="reserve")
    assert np.allclose(spread["mean"], energy["reserve"])


def test_deaths_by_area_and_damage_by_tile_add_up():
    tables = sim.run(DUEL, games=400, **BRAWL).tables
    pit = tables["areas"].filter(area="pit", side="heroes")
    assert pit["deaths"][0] == tables["heroes"]["death_rate"][0] > 0
    assert 1 <= pit["presence"][0] <= 6
    assert tables["tiles"]["damage"].sum() == pytest.approx(tables["kills"].filter(victim="conan")["damage"].sum())
    assert tables["items"].filter(item="sword")["used"][0] >= 1


def test_a_typical_game_replays_as_a_win_for_its_side():
    result = sim.run(DUEL, games=300, **BRAWL)
    assert sim.replay(DUEL, game=result.typical_win, **BRAWL).winner == "heroes"
    assert sim.replay(DUEL, game=result.typical_loss, **BRAWL).winner == "overlord"


def test_no_two_seeds_share_a_game():
    seeds = (0, 1, 2, 2**53, 2**53 + 1, 2**63, 2**64 - 1)
    replays = [sim.replay("picts", game=game, **AT_RANDOM | {"seed": seed}) for seed in seeds for game in range(3)]
    assert len({tuple(replay.table["text"]) for replay in replays}) == len(replays)
    assert sim.run(DUEL, games=1, **BRAWL | {"seed": 2**64 - 1}).to_dict()["seed"] == 2**64 - 1


def test_the_spread_between_batches_is_binomial():
    study = Study(DUEL, **BRAWL)
    won = study.play([study.match()], 20_000)[0].won.reshape(200, 100)
    assert won.sum(axis=1).var(ddof=1) / (100 * won.mean() * (1 - won.mean())) == pytest.approx(1, abs=0.3)


def test_a_rule_that_sets_itself_off_is_named():
    rule = 'special.echo={when={placed="rats"}, do={put="rats", in="pit"}}'
    start = 'special.start={when="setup", do={put="rats", in="ledge"}}'
    with pytest.raises(sim.InputError, match=r'the rule "Echo" (never stops|sets off rules).* in game 0 of seed 1'):
        sim.run(DUEL, games=50, settings=[rule, start], **BRAWL)


def test_a_policy_that_never_ends_its_turn_loses_nobody_the_game():
    free = 'actions.fidget={who="heroes", price="free", do={increase="n"}}'
    result = sim.run(DUEL, games=5, settings=[STALLS, "counters.n={start=0}", free], **BRAWL | {"heroes": WAYWARD})
    assert (result.hero_wins, result.overlord_wins, result.unfinished) == (0, 0, 5)
    assert "the heroes' policy never ended its turn: 5" in " ".join(str(result).split())


def test_an_objective_out_of_reach_ends_at_the_round_cap():
    apart = ["without=rounds", "units.ogre.areas=[ledge]", "units.rats.areas=[ledge]"]
    result = sim.run(DUEL, games=5, settings=apart, **BRAWL)
    assert result.table.rows() == [("nobody", "round-cap", 40, 5, 1.0)]
    assert played(Study(DUEL, settings=apart, **BRAWL), 5).wins(Side.NEITHER) == 5


def test_workers_forked_after_a_run_do_not_hang():
    script = f"""
import multiprocessing, sim
def wins(_): return sim.run({DUEL!r}, games=300, jobs=2, **{BRAWL!r}).hero_wins
first = wins(0)
if "fork" in multiprocessing.get_all_start_methods():
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(wins, range(2)) == [first, first]
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)
