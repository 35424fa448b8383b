"""A whole game in a real browser, by seeded random clicks, and the check that it was the engine's own game."""

import json
import random
from collections import Counter

from sim.api.playing.saved import read_game
from sim.batches.retracing import retrace
from sim.engine.state.codes import Place, Zone
from sim.engine.state.game import OVERLORD_PURSE
from sim.scenario.load import load_tables

MOST_CLICKS = 3000
_READY = "#app:not([aria-busy=true]) #game:is([data-state=due], [data-state=over])"
_IDLE = 40  # clicks in a row that make no move
# What a player would click, each as its kind and a selector. A covered token is also in a list, so it is left out.
_OFFERED = """() => [...document.querySelectorAll(
  ".asking button, .reroll, .token.aimable, .token.able, .price, li.aimable .tile",
)].flatMap((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const at = [x + width / 2, y + height / 2];
  const isFree = control.contains(document.elementFromPoint(...at));
  if (!isFree && control.closest("svg")) return [];
  const kind = control.closest(".scale") ? "gems" : control.getAttribute("class");
  return [[kind, control.dataset.do, isFree && at]];
})"""
_SHOWN = """() => ({
  winner: document.querySelector(".outcome").classList[1] ?? null,
  pieces: [...document.querySelectorAll("#board [id^=piece-]")].map((each) => Number(each.id.slice(6))),
  reserves: [...document.querySelectorAll(".zone.ready b")].map((each) => Number(each.textContent)),
})"""


def click_through(page, seed):
    """Until the game is over. The seldom-used kinds of control are preferred. It gives how often each was clicked."""
    chance, clicked, idle = random.Random(seed), Counter(), 0
    for _ in range(MOST_CLICKS):
        if page.wait_for_selector(_READY).get_attribute("data-state") == "over":
            return clicked
        offered, before = page.evaluate(_OFFERED), page.locator(".log").text_content()
        assert offered and idle < _IDLE, f"stuck at: {page.locator('.deciding').inner_text()}"
        kinds = sorted({kind for kind, _order, _at in offered})
        weights = [_liking(kind, clicked[kind]) for kind in kinds]
        (kind,) = chance.choices(kinds, weights)
        _kind, order, at = chance.choice([each for each in offered if each[0] == kind])
        with page.expect_response("**/act"):
            if at:
                page.mouse.click(*at)
            else:
                page.locator(f"[data-do={json.dumps(order, ensure_ascii=False)}]").first.click()  # it scrolls there
        page.wait_for_selector(_READY)
        assert not page.locator("#notice .mistake").count(), page.locator("#notice").inner_text()
        clicked[kind] += 1
        idle = idle + 1 if page.locator(".log").text_content() == before else 0
    raise AssertionError(f"no end after {MOST_CLICKS} clicks")


def _liking(kind, clicks):
    """Passing keeps the game short, and gems finish a choice."""
    return 0.25 if kind.endswith("pass") else 0.5 if kind == "gems" else 1 / (1 + clicks) ** 0.7


def check_against_engine(page, path):
    """The page's last position is the one that the engine reaches with the file's decisions. It gives their kinds."""
    saved, asked = read_game(path), Counter()
    scenario = load_tables(saved.scenario)
    for made, moment in enumerate(retrace(scenario, saved.seed, saved.game, saved.decisions)):
        if saved.hands[made : made + 1] == "p":
            asked[moment.game.decision] += 1
    game = moment.game
    assert game.over and made == len(saved.decisions)
    standing = game.placed[Place.BOARD] | game.placed[Place.HIDDEN]  # the secrets are out
    purses = [*(hero for hero in scenario.record.heroes if hero in game.placed[Place.BOARD]), OVERLORD_PURSE]
    assert page.evaluate(_SHOWN) == {
        "winner": ("heroes", "overlord", None)[game.winner],
        "pieces": list(standing),
        "reserves": [game.purses[purse].gems[Zone.RESERVE] for purse in purses],
    }
    return asked
