"""The base of every model: loose keys, strict values, and pydantic's errors turned into mistakes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError, core_schema
from typing_extensions import TypeAliasType

from sim.dice.notation import parse_pot
from sim.dice.pot import Pot
from sim.engine.state.limits import MAX_CARD_DICE, MAX_GEMS
from sim.errors import InputError
from sim.messages import Message, both, either, rewritten
from sim.scenario.text.document import MOST_MISTAKES, Document, folded, value_at
from sim.scenario.text.mistakes import KeyPath, ScenarioError, printable, shorten
from sim.scenario.text.spelling import did_you_mean, fold, suggest

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "int_type": Message("a whole number"),
    "float_type": Message("a number"),
    "finite_number": Message("a number"),
    "bool_type": Message("true or false"),
    "string_type": Message("text between quotes"),
    "string_unicode": Message("plain text"),
    "list_type": Message("a list between [ and ]"),
    "dict_type": Message("a table, such as { key = value }"),
    "model_type": Message("a table, such as { key = value }"),
}
# What people write for a key, in English or French, that is too unlike it to be taken for a slip.
_OTHER_WORDS = {
    "life": ("hp", "health", "lifepoints", "vie", "pv"),
    "items": ("equipment", "weapons", "weapon", "objets", "equipement"),
    "spells": ("sorts",),
    "skills": ("competences",),
    "rounds": ("turns", "tours"),
    "area": ("start", "zone", "position"),
    "areas": ("start", "zone", "zones", "position"),
    "name": ("title", "nom", "titre"),
    "board": ("map", "plateau"),
    "encumbrance": ("weight", "poids"),
    "dead": ("kill", "killed"),
    "escaped": ("escape",),
}
_BOUNDS = {
    "greater_than_equal": Message("must be {ge} or more"),
    "less_than_equal": Message("must be {le} or less"),
    "too_short": Message("needs at least {min_length} entries"),
    "too_long": Message("takes at most {max_length} entries"),
    "string_too_long": Message("is longer than {max_length} characters"),
}
_ONE_ENTRY = {"too_short": Message("needs at least 1 entry"), "too_long": Message("takes at most 1 entry")}


def problem(cause: str, suggestion: str = "") -> PydanticCustomError:
    """What a validator raises."""
    return PydanticCustomError(
        "mistake", "{cause}", {"cause": rewritten(cause, printable), "suggestion": rewritten(suggestion, printable)}
    )


@dataclass(frozen=True)
class _Stray:
    """Stands in for the value of a key that does not belong, to carry the reason into pydantic's error."""

    known: tuple[str, ...]
    twice: bool = False
    is_number: bool = False


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = _keys(cls)
        table: dict[str, Any] = {}
        for key, value in given.items():
            usual = keys.get(fold(key))
            if usual is None:
                table[key] = _Stray(tuple(keys.values()), is_number=type(value) is int)
            elif usual in table:
                table[f"{key} "] = _Stray((), twice=True)
            else:
                table[usual] = value
        return table

    def stated(self, *keys: str) -> list[str]:
        """Those of these fields that the file gives."""
        return [key for key in keys if key in self.model_fields_set]

    def one_of(self, *keys: str, needed: bool = True, hint: str = Message("Keep one of them.")) -> None:
        """For validators: these keys exclude each other."""
        given = self.stated(*keys)
        if len(given) > 1:
            raise problem(Message("{keys} cannot go together", keys=both(map(self.spelling, given))), hint)
        if needed and not given:
            raise problem(
                Message("this table lacks its main key"),
                Message("Add one of: {keys}.", keys=", ".join(map(self.spelling, keys))),
            )

    @classmethod
    def spelling(cls, field: str) -> str:
        """A field's key in a file."""
        return cls.model_fields[field].alias or field


def walk(node: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Table]]:
    """Every table in a model, with its path."""
    if isinstance(node, Table):
        yield path, node
        for field, value in vars(node).items():
            if value and isinstance(value, Table | dict | list):
                yield from walk(value, (*path, node.spelling(field)))
    elif isinstance(node, dict | list):
        for part, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield from walk(value, (*path, part))


@cache
def _keys(model: type[BaseModel]) -> dict[str, str]:
    return {fold(field.alias or name): field.alias or name for name, field in model.model_fields.items()}


def key(description: str, default: Any = ..., **more: Any) -> Any:
    """A field of a model; required unless it has a default."""
    return Field(default, description=description, **more)


class Loosely:
    """`Annotated[Literal["some", "words"], Loosely]` accepts any spelling of the words."""

    @staticmethod
    def __get_pydantic_core_schema__(literal: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        usual = {fold(word): word for word in get_args(literal)}

        def respell(given: Any) -> Any:
            if isinstance(given, str) and fold(given) in usual:
                return usual[fold(given)]
            raise problem(
                Message("{given} is not one of this key's values", given=describe(given)),
                suggest(describe(given), usual.values()),
            )

        return core_schema.no_info_before_validator_function(respell, handler(literal))


def short_for(expand: Callable[[Any], Any], *, written: Any) -> BeforeValidator:
    """Accept a short form too. `written` is the type of all the forms, for the JSON Schema."""
    return BeforeValidator(expand, json_schema_input_type=written)


def listed(given: Any) -> Any:
    """A lone value stands for a list of one."""
    return given if isinstance(given, list) else [given]


def text_as(main_key: str) -> Callable[[Any], Any]:
    """A lone text stands for a table with only this key."""
    return lambda given: {main_key: given} if isinstance(given, str) else given


def _name(given: Any) -> Any:
    if isinstance(given, str) and not fold(given):
        raise problem(Message("a name needs a letter or a digit"))
    return str(given) if type(given) is int and abs(given) < 10**9 else given


def _pot(given: Any) -> Pot:
    if isinstance(given, Pot):
        return given
    if not isinstance(given, str):
        raise problem(
            Message("expected dice, not {given}", given=describe(given)),
            Message('Write them between quotes, such as "2R+1Y~".'),
        )
    try:
        pot = parse_pot(given)
    except InputError as error:
        cause = rewritten(error.message, lambda said: said.splitlines()[0])
        raise problem(Message("{subject}: {text}", subject=describe(given), text=cause)) from None
    if pot.size > MAX_CARD_DICE:
        raise problem(Message("a card or a rule rolls at most {most} dice", most=MAX_CARD_DICE))
    return pot


# Named aliases are built once, which shortens both start-up and the JSON Schema.
MAX_NAME, MAX_TEXT = 80, 4000  # characters

Name = TypeAliasType("Name", Annotated[str, StringConstraints(max_length=MAX_NAME), BeforeValidator(_name)])
Names = TypeAliasType("Names", Annotated[list[Name], short_for(listed, written=str | list[str])])
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Count = Annotated[int, Field(ge=0, le=MAX_GEMS)]
Positive = Annotated[int, Field(ge=1, le=MAX_GEMS)]
Dice = TypeAliasType(
    "Dice", Annotated[Pot, PlainValidator(_pot), PlainSerializer(str), WithJsonSchema({"type": "string"})]
)


def describe(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{shorten(value)}"'
    if isinstance(value, int) and abs(value) > 10**18:
        return Message("a huge number")
    if isinstance(value, dict | list):
        return Message("a table") if isinstance(value, dict) else Message("a list")
    return shorten(str(value))


def check(model: type[M], document: Document) -> M:
    """The document as a model. Bad keys are noted in the document and left out, so that checking can go on."""
    first = True
    while True:
        try:
            return model.model_validate(document.tables)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        paths = [_path(error) for error in errors[:MOST_MISTAKES]]
        misspelt = {folded(path[:-1]) for path, error in zip(paths, errors, strict=False) if _is_stray(error)}
        for path, error in zip(paths, errors, strict=False):
            if not first:
                document.refuse(path, *_explain(error))
            elif error["type"] != "missing" or folded(path[:-1]) not in misspelt:
                document.mistakes.append(document.place(path, *_explain(error)))
        culprits = [_stated_part(document, path) for path in paths]
        if not all(culprits) or len(errors) > MOST_MISTAKES:
            raise ScenarioError(document.mistakes)
        for path in culprits:
            document.drop(path)
        first = False


def _path(error: ErrorDetails) -> KeyPath:
    """Without the parts in brackets, which name the branches of unions."""
    return tuple(part for part in error["loc"] if not re.fullmatch(r"\[\w+\]", str(part)))


def _is_stray(error: ErrorDetails) -> bool:
    return isinstance(error["input"], _Stray)


def _stated_part(document: Document, path: KeyPath) -> KeyPath:
    while path and value_at(document.tables, path) is None:
        path = path[:-1]
    return path


def _meant(written: str, stray: _Stray) -> str:
    for usual, others in _OTHER_WORDS.items():
        if usual in stray.known and fold(written) in others:
            return did_you_mean([usual])
    if fold(written) in ("count", "number", "models") and "stock" in stray.known:
        return Message('List an area once for each: areas = ["gate", "gate"].')
    if fold(written) == "side" and "skills" in stray.known:
        return Message(
            "A model's side is that of its table: [heroes], [allies] or [units]. To change it, use modify with side."
        )
    nearest = suggest(written, stray.known)
    if stray.is_number and "at_least" in stray.known and not nearest.startswith("Did"):
        return Message('If it is a counter, write { counter = "{written}", at_least = 1 }.', written=shorten(written))
    return nearest


def _explain(error: ErrorDetails) -> tuple[str, str]:
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    if isinstance(given, _Stray):
        if given.twice:
            return Message("this key is given twice, in two spellings"), Message("Keep one of the two.")
        return Message("unknown key"), _meant(str(error["loc"][-1]), given)
    if kind == "mistake":
        return context["cause"], context["suggestion"]
    if kind == "literal_error":
        expected = either(context["expected"].split(" or "))
        return Message("expected {expected}, not {given}", expected=expected, given=describe(given)), ""
    if kind == "missing":
        missing = error["loc"][-1]
        return Message("the key {key} is missing", key=missing), Message("Add {key} = ...", key=missing)
    if kind == "dict_type" and error["loc"][-1] == "choices":
        remedy = Message("Give each its own key: choices = { fight = { do = ... }, flee = { do = ... } }.")
        return Message("expected options by name, not {given}", given=describe(given)), remedy
    if kind in _EXPECTED:
        quoted = isinstance(given, str) and (given.strip().isdigit() or given.lower() in ("true", "false"))
        hint = Message("Remove the quotes.") if quoted else ""
        return Message("expected {expected}, not {given}", expected=_EXPECTED[kind], given=describe(given)), hint
    if kind in _BOUNDS:
        is_one = 1 in (context.get("min_length"), context.get("max_length"))
        return (_ONE_ENTRY.get(kind, _BOUNDS[kind]) if is_one else _BOUNDS[kind]).with_values(**context), ""
    return error["msg"], ""
