"""What a policy of your own may import. These names keep working in later releases; see docs/policies.md."""

from sim.engine.actions import PASS, Act, action, actor_of, amount_of, item_of, kind_of, target_of
from sim.engine.board import hindering
from sim.engine.chance import below
from sim.engine.codes import Side, Skill
from sim.engine.game import OVERLORD_PURSE, Decision, Game, Reroll
from sim.engine.gems import life, reserve, tired
from sim.engine.jit.bits import NONE
from sim.engine.machine import is_legal, legal_actions
from sim.engine.stack import top
from sim.engine.stats import has
from sim.study.plugins import bundled
from sim.tactics.mind import Mind
from sim.tactics.stakes import turns_left

__all__ = [
    "NONE",
    "OVERLORD_PURSE",
    "PASS",
    "Act",
    "Decision",
    "Game",
    "Mind",
    "Reroll",
    "Side",
    "Skill",
    "action",
    "actor_of",
    "amount_of",
    "below",
    "bundled",
    "has",
    "hindering",
    "is_legal",
    "item_of",
    "kind_of",
    "legal_actions",
    "life",
    "reserve",
    "target_of",
    "tired",
    "top",
    "turns_left",
]
