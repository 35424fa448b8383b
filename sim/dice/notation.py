"""Pots and dice as people type them: `2R+1Y~`, `RRY*`, `2 red 1 yellow`, `2 rouges 1 jaune`."""

import re
from collections.abc import Mapping, Sequence

from sim.dice.pot import HIGHEST_FACE, SIDES, STANDARD_FACES, Faces, Pot, dice_of
from sim.errors import InputError
from sim.messages import Message, joined

MAX_DICE = 99

_LETTERS = {"y": 0, "j": 0, "o": 1, "r": 2}
_WORDS = {"yellow": 0, "jaune": 0, "orange": 1, "red": 2, "rouge": 2}

_DICE = r"(?:dice|die|d[eé]s?)\b"
_COUNT = re.compile(rf"(?:(?P<count>[0-9]+)\s*(?:{_DICE}\s*)?)?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_ARROW = re.compile(rf"(?:\s+{_DICE})?(?P<arrow>\s*[~*])?\s*", re.IGNORECASE)
_JOIN = re.compile(r"(?:[+,]|(?:and|et)\b)?\s*", re.IGNORECASE)
_EITHER = re.compile(r"(?<=\s)or\b")  # the English word, which would otherwise read as an orange and a red die

_COLOURS = (Message("yellow"), Message("orange"), Message("red"))
_EXPECTED = Message("expected a colour: R (red, rouge), O (orange) or Y (yellow, jaune, J)")


def parse_pot(text: str) -> Pot:
    """Read a pot. `~` or `*` gives an arrow to each die of the term before it; `0` is the empty pot."""
    if text.strip() == "0":
        return Pot()
    pot, at = Pot(), len(text) - len(text.lstrip())
    while True:
        term, end = _term(text, at)
        pot += term
        if pot.size > MAX_DICE:
            raise _error(text, at, Message("a pot holds at most {most} dice", most=MAX_DICE))
        if end == len(text):
            return pot
        at = _match(_JOIN, text, end).end()


def parse_colour(text: str) -> int:
    """The index in `COLOURS` of a colour, given by its letter or its English or French name."""
    word = text.strip().lower()
    colour = _LETTERS.get(word, _WORDS.get(word.removesuffix("s")))
    if colour is None:
        raise InputError(Message("{text} is not a die: {expected}", text=repr(text), expected=_EXPECTED))
    return colour


def replace_faces(changes: Mapping[str, Sequence[int]]) -> Faces:
    """The standard dice with some colours' faces replaced, as in `{"red": [0, 1, 1, 2, 3, 3]}`."""
    faces = list(STANDARD_FACES)
    replaced = set()
    for name, values in changes.items():
        colour = parse_colour(name)
        if colour in replaced:
            raise InputError(Message("the faces of the {colour} die are given twice", colour=_COLOURS[colour]))
        if len(values) != SIDES or not all(value in range(HIGHEST_FACE + 1) for value in values):
            raise InputError(
                Message(
                    "the {colour} die needs {sides} faces, each a whole number from 0 to {highest_face}, not {values}",
                    colour=_COLOURS[colour],
                    sides=SIDES,
                    highest_face=HIGHEST_FACE,
                    values=list(values),
                )
            )
        replaced.add(colour)
        faces[colour] = tuple(sorted(int(value) for value in values))
    return faces[0], faces[1], faces[2]


def _term(text: str, start: int) -> tuple[Pot, int]:
    """One count, colour and arrow, and where they end."""
    count = _match(_COUNT, text, start)
    digits, at = count["count"] or "", count.end()
    word = _WORD.match(text, at)
    if word is None:
        mistyped_orange = digits.endswith("0")
        raise _error(
            text,
            at,
            Message("{expected}; orange is the letter O, not a zero", expected=_EXPECTED)
            if mistyped_orange
            else _EXPECTED,
        )
    spelling = word[0].lower()
    if spelling.removesuffix("s") in _WORDS:
        colour, at = parse_colour(spelling), word.end()
    elif digits and len(spelling) > 1 and any(name.startswith(spelling) for name in _WORDS):
        raise _error(
            text, at, Message("this may be a colour cut short or several dice: write one letter or the whole word")
        )
    elif set(spelling) <= set(_LETTERS) and not _EITHER.match(text, at):
        colour, at = _LETTERS[spelling[0]], at + 1
    else:
        raise _error(text, at, _EXPECTED)
    if len(digits) > 6:
        raise _error(text, start, Message("a pot holds at most {most} dice", most=MAX_DICE))
    arrow = _match(_ARROW, text, at)
    return dice_of(colour, int(digits or 1), arrows=bool(arrow["arrow"])), arrow.end()


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found is not None, "these patterns match the empty string"
    return found


def _error(text: str, at: int, cause: str) -> InputError:
    shown = "".join(character if character.isprintable() else " " for character in text)
    said = Message("cannot read the pot at character {at}: {cause}, as in 2R+1Y~", at=at + 1, cause=cause)
    return InputError(joined("\n  ", [said, shown, " " * at + "^"]))
