"""The options that several commands share."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from sim.report.formats.result import Format
from sim.report.language import Language

FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="Also write the report, charts and tables into this folder.")
]
LangOption = Annotated[Language, typer.Option("--lang", case_sensitive=False, help="The language of the result.")]


def with_language(command: Callable[..., None]) -> Callable[..., None]:
    """The same command with `--lang`, which `main` has already heeded."""

    def spoken(lang: Language, **arguments: Any) -> None:
        command(**arguments)

    added = Parameter("lang", Parameter.KEYWORD_ONLY, default=Language.ENGLISH, annotation=LangOption)
    return declare(spoken, command, [added])


def declare(command: Callable[..., None], like: Callable[..., None], added: Sequence[Parameter]) -> Callable[..., None]:
    """Have typer read a command's help and parameters from another function, with these added."""
    parameters = [*signature(like).parameters.values(), *added]
    vars(command)["__signature__"] = Signature(parameters)
    command.__doc__, command.__annotations__ = like.__doc__, {each.name: each.annotation for each in parameters}
    return command
