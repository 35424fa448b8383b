"""The most that a selector could ever pick, and why one picks nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from sim.engine.state.codes import Place
from sim.jit.bits import EMPTY, Bits
from sim.messages import Message
from sim.scenario.compiler.scripts.selectors import PIECE_TESTS, STATES
from sim.scenario.language.phrases import Selector, Tests
from sim.scenario.load import LoadedScenario
from sim.scenario.text.mistakes import KeyPath, Mistake
from sim.scenario.text.spelling import fold
from sim.study.checking.audit.keys import ANYWHERE, IN_PLAY, TESTED, Pieces
from sim.study.checking.audit.sorts import NEVER, NO_EXIT, Cast

_STATE_WORDS = {place: word for word, place in STATES.items()}
_MOST_NAMED = 3


class Range(NamedTuple):
    """Some of these pieces, each in one of these places."""

    pieces: Bits
    places: frozenset[Place] = ANYWHERE


class Reader:
    """Reads the selectors of one scenario, and gathers the warnings. `words` are those of the rule being read."""

    def __init__(self, scenario: LoadedScenario, cast: Cast) -> None:
        self.scenario, self.cast, self.vocabulary = scenario, cast, scenario.vocabulary
        self.words: dict[str, Range | None] = {}  # None for an area or a number
        self.warnings: list[Mistake] = []
        self.faulty: set[KeyPath] = set()

    def warn(self, at: KeyPath, cause: str, remedy: str) -> None:
        """Once for a key, and not for what holds a key at fault: that would only follow."""
        inherited = at[0] in ("spells", "items") and not self.scenario.states(at)  # from the catalog
        if not inherited and not any(each[: len(at)] == at for each in self.faulty):
            self.faulty.add(at)
            self.warnings.append(self.scenario.warning(at, cause, remedy))

    def pieces(self, at: KeyPath, key: str, selector: Selector, wanted: Pieces) -> Range:
        """What is left for the key. If that is nothing, it has been said why, and all pieces stand in."""
        if isinstance(selector, list):
            stated = [(n, part) for n, part in enumerate(selector) if not self._is_absent(part)]
            parts = [self.pieces((*at, n), key, part, wanted) for n, part in stated or enumerate(selector)]
            found = Bits.of(piece for part in parts for piece in part.pieces)
            return Range(found, frozenset().union(*(part.places for part in parts))) if parts else self._unknown()
        if isinstance(selector, str):
            return self._named(at, key, selector, wanted)
        if selector.is_ is not None:
            start = self.pieces((*at, "is"), key, selector.is_, wanted._replace(all=False))
        else:
            start = self._default(at, key, selector, wanted)
        return self.passing(at, selector, start)

    def passing(self, at: KeyPath, tests: Tests, start: Range) -> Range:
        found = start
        if tests.state in STATES:
            wanted = Pieces(places=frozenset({STATES[tests.state]}))
            found = self.narrowed((*at, "state"), f'state = "{tests.state}"', found, wanted)
        for field in tests.stated(*TESTED):
            if getattr(tests, field) is not False:
                key = tests.spelling(field)
                found = self.narrowed((*at, key), key, found, TESTED[field])
        if tests.affected_by and not self.vocabulary.modifiers.get(tests.affected_by):
            cause = Message('nothing in this scenario lays "{affected_by}"', affected_by=tests.affected_by)
            self.warn(
                (*at, "affected_by"), cause, Message("Give a model that spell, or name the rule of a modify step.")
            )
        left = found.pieces
        if tests.also is not None:
            left &= self.pieces((*at, "also"), "also", tests.also, Pieces()).pieces
        left -= self.exactly(tests.except_, self.vocabulary.pieces_of)
        if tests.weighs_at_most is not None:
            left &= self.cast.things(lambda spec: spec.card.encumbrance <= (tests.weighs_at_most or 0))
        if not left:
            self.warn(
                at,
                Message("nothing could pass all of these tests"),
                Message("Remove one of them, or list what you mean."),
            )
        return found._replace(pieces=left or found.pieces)

    def narrowed(self, at: KeyPath, key: str, given: Range, wanted: Pieces, who: str = "") -> Range:
        blanks = {"key": key, "who": who or self.called(given.pieces)}
        pieces, places = given.pieces & wanted.sort.members(self.cast), given.places & wanted.places
        possible = Bits.of(piece for place in places for piece in pieces & self.cast.ever(place))
        if not pieces:
            self.warn(at, wanted.sort.cause.with_values(**blanks), wanted.sort.remedy)
        elif not places:
            self.warn(at, *_conflict(at, given.places, wanted.places, **blanks))
        elif not possible or (wanted.all and pieces - possible):
            place = min(places - {Place.BOARD})
            cause, remedy = NO_EXIT if place == Place.FLED and not self.cast.has_exits else NEVER[place]
            self.warn(at, cause.with_values(key=key, who=self.called(pieces - possible)), remedy)
        else:
            return Range(possible, places)
        return self._unknown()

    def areas(self, at: KeyPath, key: str, selector: Selector) -> Bits:
        """The most that it could pick. A model or a thing stands for its area."""
        anywhere = self.cast.every_area
        if isinstance(selector, list):
            parts = [self.areas((*at, n), key, part) for n, part in enumerate(selector)]
            return Bits.of(area for part in parts for area in part) or anywhere
        if self._is_of_pieces(selector):
            self.pieces(at, key, selector, Pieces(places=IN_PLAY))
            return anywhere
        if not isinstance(selector, str):
            return self.areas_passing(at, selector, anywhere)
        found = None if fold(selector) in self.words else self.vocabulary.areas_of(selector)
        if found == EMPTY or (fold(selector) == "exits" and not self.cast.has_exits):
            self.warn(
                at,
                Message('this board has no area that is "{selector}"', selector=selector),
                Message("Name the areas that you mean."),
            )
        return found or anywhere

    def areas_passing(self, at: KeyPath, tests: Tests, start: Bits) -> Bits:
        left = start - self.exactly(tests.except_, self.vocabulary.areas_of)
        for field in tests.stated("is_", "also", "in_"):
            left &= self.areas((*at, tests.spelling(field)), tests.spelling(field), getattr(tests, field))
        if not left:
            self.warn(
                at,
                Message("no area could pass all of these tests"),
                Message("For any one of several areas, write a list."),
            )
        return left or start

    def exactly(self, selector: Selector | None, meaning: Callable[[str], Bits | None]) -> Bits:
        """The least that it picks."""
        names = selector if isinstance(selector, list) else [selector]
        fixed = (name for name in names if isinstance(name, str) and fold(name) not in self.words)
        return Bits.of(member for name in fixed for member in meaning(name) or EMPTY)

    def called(self, pieces: Bits) -> str:
        names = list(dict.fromkeys(self.scenario.names.pieces[piece].id for piece in pieces))
        return ", ".join(names[:_MOST_NAMED]) + (", ..." if len(names) > _MOST_NAMED else "")

    def _named(self, at: KeyPath, key: str, name: str, wanted: Pieces) -> Range:
        if self._is_absent(name):
            self.warn(
                at, Message('this scenario has no "{name}"', name=name), Message("Add one, or name what you mean.")
            )
            return self._unknown()
        if given := self.words.get(fold(name)):
            return self.narrowed(at, key, given, wanted._replace(all=False), f'"{name}"')
        if fold(name) in ("friends", "enemies"):
            return self.narrowed(at, key, Range(self.cast.record.models), wanted._replace(all=False), f'"{name}"')
        if fold(name) not in self.words and (named := self.vocabulary.pieces_of(name)):
            return self.narrowed(at, key, Range(named), wanted, f'"{name}"')
        return self.narrowed(at, key, self._unknown(), wanted._replace(all=False), f'"{name}"')  # a tile, or a tag

    def _default(self, at: KeyPath, key: str, tests: Tests, wanted: Pieces) -> Range:
        """What a table with no `is` picks among."""
        record, suited = self.cast.record, wanted.sort.members(self.cast)
        among = record.things if tests.stated("held_by", "weighs_at_most") else record.models
        if wanted.own or tests.stated("face_down", "showing"):
            among = self.cast.everything
        elif suited and not suited & record.models and among == record.models:
            cause = Message("{key} is not for models, and a table with no is picks among models", key=key)
            self.warn(at, cause, Message('Add is = "things", or a name.'))
            return self._unknown()
        return self.narrowed(at, key, Range(among), wanted._replace(all=False))

    def _is_of_pieces(self, selector: Selector) -> bool:
        if not isinstance(selector, str):
            return not isinstance(selector, list) and bool(selector.stated(*PIECE_TESTS))
        if fold(selector) in self.words:
            return self.words[fold(selector)] is not None
        return selector in self.vocabulary.groups and selector not in self.vocabulary.regions

    def _is_absent(self, selector: Selector) -> bool:
        """A word such as `allies`, which may stand in a list though the scenario has none."""
        is_name = isinstance(selector, str) and fold(selector) not in self.words
        return is_name and self.vocabulary.pieces_of(str(selector)) == EMPTY

    def _unknown(self) -> Range:
        return Range(self.cast.everything)


def _conflict(at: KeyPath, had: frozenset[Place], wanted: frozenset[Place], key: str, who: str) -> tuple[str, str]:
    """For a key that wants a piece in one state, where it can only be in another."""
    if key in ("holding", "held_by") and had == {Place.FLED}:
        cause = Message("{key} is never true of a model that has fled: what it carried has left the board too", key=key)
        return cause, Message('Test the thing instead, as in { carried_out = "map" }.')
    if key in ("holding", "held_by") and had == {Place.DEAD}:
        cause = Message("{key} is never true of a dead model: what it carried has fallen where it died", key=key)
        return cause, Message(
            'Test the thing instead, as in { is = "map", in = "here" }, or test the model in a rule on hit.'
        )
    states = ", ".join(_STATE_WORDS[place] for place in sorted(had))
    cause = Message(
        "{key} does not go with the state that {who} must be in here ({states})", key=key, who=who, states=states
    )
    if not wanted <= IN_PLAY or had & IN_PLAY:
        return cause, Message("Remove the test or the step that does not fit.")
    if "when" in at:
        return cause, Message('Test the place beside the trigger, as in when = { dies = "guards", in = "yard" }.')
    return cause, Message(
        'For where it last stood, write "here" or "from", or test fell_in. To bring it back, use put first.'
    )
