"""What a policy of your own may import. These names keep working in later releases; see docs/policies.md."""

from sim.ai.candidates import NOTHING_TO_DO
from sim.ai.evaluation.piece_values import turns_left
from sim.ai.evaluation.turn_start import note_turn
from sim.ai.heuristic.charge import charge, hit_a_neighbour
from sim.ai.heuristic.rules_of_thumb import rules_of_thumb
from sim.ai.mind import Mind
from sim.ai.network.policy import play_trained
from sim.ai.network.rollouts import roll_out_trained
from sim.ai.search.lookahead import look_ahead
from sim.batches.plugins import bundled
from sim.engine.legal_actions import Legal
from sim.engine.legality import actors
from sim.engine.machine import apply, copy_game, determinize, is_legal, legal_actions, observe, position_hash
from sim.engine.queries.board import hindering
from sim.engine.queries.gems import life, reserve, spendable, tired
from sim.engine.queries.stats import has
from sim.engine.state.actions import PASS, Act, action, actor_of, amount_of, item_of, kind_of, target_of
from sim.engine.state.chance import below
from sim.engine.state.codes import Side, Skill, Space
from sim.engine.state.game import OVERLORD_PURSE, Decision, Game, Purpose, Reroll
from sim.engine.state.stack import top
from sim.jit.bits import NONE
from sim.jit.compile import address_of
from sim.jit.records import scratch

__all__ = [
    "NONE",
    "NOTHING_TO_DO",
    "OVERLORD_PURSE",
    "PASS",
    "Act",
    "Decision",
    "Game",
    "Legal",
    "Mind",
    "Purpose",
    "Reroll",
    "Side",
    "Skill",
    "Space",
    "action",
    "actor_of",
    "actors",
    "address_of",
    "amount_of",
    "apply",
    "below",
    "bundled",
    "charge",
    "copy_game",
    "determinize",
    "has",
    "hindering",
    "hit_a_neighbour",
    "is_legal",
    "item_of",
    "kind_of",
    "legal_actions",
    "life",
    "look_ahead",
    "note_turn",
    "observe",
    "play_trained",
    "position_hash",
    "reserve",
    "roll_out_trained",
    "rules_of_thumb",
    "scratch",
    "spendable",
    "target_of",
    "tired",
    "top",
    "turns_left",
]
