"""What a policy of your own may import. These names keep working in later releases; see docs/policies.md."""

from sim.ai.evaluation.piece_values import turns_left
from sim.ai.mind import Mind
from sim.batches.plugins import bundled
from sim.engine.machine import is_legal, legal_actions
from sim.engine.queries.board import hindering
from sim.engine.queries.gems import life, reserve, tired
from sim.engine.queries.stats import has
from sim.engine.state.actions import PASS, Act, action, actor_of, amount_of, item_of, kind_of, target_of
from sim.engine.state.chance import below
from sim.engine.state.codes import Side, Skill
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Reroll
from sim.engine.state.stack import top
from sim.jit.bits import NONE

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
