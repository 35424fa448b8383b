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
_IDLE = 40  # clicks in a row that make no move
# Waits until the page has answered the last click and is due, and gives what a player would click: each control's kind,
# its command, and its place. A covered token is also in a list, so it is left out.
_READY = """async () => {
  const due = "#app:not([aria-busy=true]) #game:is([data-state=due], [data-state=over])";
  for (let waited = 0; !document.querySelector(due); waited += 20) {
    if (waited > 900_000) return null;
    await new Promise((resume) => setTimeout(resume, 20));
  }
  const controls = ".asking button, .reroll, .token.aimable, .token.able, .price, li.aimable .tile";
  const offered = [...document.querySelectorAll(controls)].flatMap((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const isFree = control.contains(document.elementFromPoint(...at));
    const kind = control.closest(".scale") ? "gems" : control.getAttribute("class");
    return isFree || !control.closest("svg") ? [[kind, control.dataset.do, isFree && at]] : [];
  });
  const text = (selector) => document.querySelector(selector)?.textContent;
  const said = { log: text(".log"), mistake: text("#notice .mistake"), asked: text(".deciding") };
  return { offered, isOver: !!text(".outcome"), ...said };
}"""
_SHOWN = """() => ({
  winner: document.querySelector(".outcome").classList[1] ?? null,
  pieces: [...document.querySelectorAll("#board [id^=piece-]")].map((each) => Number(each.id.slice(6))),
  reserves: [...document.querySelectorAll(".zone.ready b")].map((each) => Number(each.textContent)),
})"""


def click_through(page, seed):
    """Until the game is over. The seldom-used kinds of control are preferred. It gives how often each was clicked."""
    chance, clicked, idle, log = random.Random(seed), Counter(), 0, None
    for _ in range(MOST_CLICKS):
        shown = page.evaluate(_READY)
        assert shown and not shown["mistake"], shown and shown["mistake"]
        if shown["isOver"]:
            return clicked
        idle, log = idle + 1 if shown["log"] == log else 0, shown["log"]
        assert shown["offered"] and idle < _IDLE, f"stuck at: {shown['asked']}"
        kinds = sorted({kind for kind, _order, _at in shown["offered"]})
        (kind,) = chance.choices(kinds, [_liking(kind, clicked[kind]) for kind in kinds])
        _kind, order, at = chance.choice([each for each in shown["offered"] if each[0] == kind])
        if at:
            page.mouse.click(*at)
        else:
            page.locator(f"[data-do={json.dumps(order, ensure_ascii=False)}]").first.click()  # it scrolls there
        clicked[kind] += 1
    raise AssertionError(f"no end after {MOST_CLICKS} clicks")


def _liking(kind, clicks):
    """What is new is tried first. Passing keeps the game short, and gems finish a choice."""
    return 0.3 if kind.endswith("pass") else 1 if kind == "gems" else 1 / (1 + clicks) ** 1.5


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
    wanted = {
        "winner": ("heroes", "overlord", None)[game.winner],
        "pieces": list(standing),
        "reserves": [game.purses[purse].gems[Zone.RESERVE] for purse in purses],
    }
    assert (shown := page.evaluate(_SHOWN)) == wanted, (shown, wanted)
    return asked
