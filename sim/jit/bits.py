"""Sets of small numbers (pieces, areas), which compiled code holds in one 128-bit word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

WIDTH = 128
NONE = 255  # no piece, no area, no anything: past the end of every array, so that bounds checks catch its use


class Bits:
    """An immutable set with `&`, `|`, `-`, `in`, `len` and iteration in rising order."""

    __slots__ = ("word",)

    def __init__(self, word: int = 0) -> None:
        self.word = word

    @staticmethod
    def of(members: Iterable[int]) -> Bits:
        """The set of these numbers. Not for compiled code."""
        return Bits(sum(1 << member for member in set(members)))

    def __and__(self, other: Bits) -> Bits:
        return Bits(self.word & other.word)

    def __or__(self, other: Bits) -> Bits:
        return Bits(self.word | other.word)

    def __sub__(self, other: Bits) -> Bits:
        return Bits(self.word & ~other.word)

    def __contains__(self, member: int) -> bool:
        return bool(self.word >> member & 1)

    def __iter__(self) -> Iterator[int]:
        word = self.word
        while word:
            yield (word & -word).bit_length() - 1
            word &= word - 1

    def __len__(self) -> int:
        return self.word.bit_count()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self.word == other.word

    def __hash__(self) -> int:
        return hash(self.word)

    def __repr__(self) -> str:
        return f"Bits.of({list(self)})"


EMPTY = Bits()


def only(member: int) -> Bits:
    """The set of one member; empty for NONE."""
    return Bits(1 << member) if member < WIDTH else EMPTY


def first(members: Bits) -> int:
    """The lowest member, or NONE."""
    return next(iter(members), NONE)
