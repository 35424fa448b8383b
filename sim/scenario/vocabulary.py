"""What the words of a scenario's rules stand for."""

from __future__ import annotations

from dataclasses import dataclass

from sim.jit.bits import Bits
from sim.scenario.text.spelling import Index


@dataclass(frozen=True)
class Vocabulary:
    groups: Index[Bits]  # pieces, as the game starts
    regions: Index[Bits]  # areas, likewise
    piece_tags: Index[int]  # the words of either that rules change
    area_tags: Index[int]
    tiles: Index[list[int]]
    counters: Index[int]
    modifiers: Index[list[int]]

    def pieces_of(self, word: str) -> Bits | None:
        """None unless it stands for the same ones all game long."""
        return None if word in self.piece_tags else self.groups.get(word)

    def areas_of(self, word: str) -> Bits | None:
        return None if word in self.area_tags else self.regions.get(word)
