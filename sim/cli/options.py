"""The options that several commands share."""

from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from sim.report.language import Language, speaking
from sim.report.result import Format

FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="DIR", help="Also write the report, charts and tables into this folder.")
]
LangOption = Annotated[Language, typer.Option("--lang", case_sensitive=False, help="The language of the result.")]


def with_language(command: Callable[..., None]) -> Callable[..., None]:
    """The same command with `--lang`, if it prints a result."""
    parameters = signature(command).parameters
    if "format" not in parameters:
        return command

    def spoken(lang: Language, **arguments: Any) -> None:
        with speaking(lang):
            command(**arguments)

    added = Parameter("lang", Parameter.KEYWORD_ONLY, default=Language.ENGLISH, annotation=LangOption)
    vars(spoken)["__signature__"] = signature(command).replace(parameters=[*parameters.values(), added])
    spoken.__doc__, spoken.__annotations__ = command.__doc__, command.__annotations__ | {"lang": LangOption}
    return spoken
