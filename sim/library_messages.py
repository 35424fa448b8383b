"""What the system and the libraries say, in the cases that users meet. They give only English, so it is recognised."""

import re

from sim.messages import PLACEHOLDER, Message

# The first that fits is taken. A `cause` is itself one of these; any other placeholder stays as it is.
_KNOWN = (
    # The system
    Message("No such file or directory"),
    Message("Permission denied"),
    Message("Operation not permitted"),
    Message("Is a directory"),
    Message("Not a directory"),
    Message("File exists"),
    Message("File name too long"),
    Message("File too large"),
    Message("No space left on device"),
    Message("Disk quota exceeded"),
    Message("Read-only file system"),
    Message("Invalid argument"),
    Message("Input/output error"),
    # tomllib
    Message("Invalid statement"),
    Message("Invalid value"),
    Message("Invalid initial character for a key part"),
    Message("Invalid date or datetime"),
    Message("Expected newline or end of document after a statement"),
    Message("Expected '=' after a key in a key/value pair"),
    Message("Expected {sign} at the end of a table declaration"),
    Message("Expected {sign} at the end of an array declaration"),
    Message("Unclosed inline table"),
    Message("Unterminated string"),
    Message("Illegal character {sign}"),
    Message("Found invalid character {sign}"),
    # Python and numba, of a policy's file or of a call
    Message("invalid syntax"),
    Message("invalid syntax. Perhaps you forgot a comma?"),
    Message("expected ':'"),
    Message("unexpected indent"),
    Message("unindent does not match any outer indentation level"),
    Message("{sign} was never closed"),
    Message("name {name} is not defined"),
    Message("No module named {name}"),
    Message("Unknown attribute {name} of type {kind}"),
    Message("missing a required argument: {name}"),
    Message("too many positional arguments"),
    Message("multiple values for argument {name}"),
    # sim.jit, where any edit costs every user a compile
    Message(
        "Cannot cache compiled code in {home} ({cause}), so the next run compiles again. "
        "Set CONAN_SIM_CACHE to a folder that you can write to."
    ),
    # typer
    Message("Usage: {usage}"),
    Message("Arguments:"),
    Message("Options:"),
    Message("Commands:"),
    Message("Try {command} for help."),
    Message("Error: {cause}"),
    Message("Missing command."),
    Message("Missing argument {name}."),
    Message("No such command {name}. Did you mean {names}?"),
    Message("No such command {name}."),
    Message("No such option: {name} (Possible options: {names})"),
    Message("No such option: {name}"),
    Message("Option {name} requires an argument."),
    Message("Option {name} does not take a value."),
    Message("Got unexpected extra argument(s) ({words})"),
    Message("Invalid value for {name}: {cause}"),
    Message("{value} is not a valid int."),
    Message("{value} is not a valid int range."),
    Message("{value} is not a valid float."),
    Message("{value} is not in the range {range}."),
    Message("{value} is not one of {choices}."),
)


def recognised(text: str) -> str:
    """The same English, with its translations if it is known."""
    for known in _KNOWN:
        pieces = PLACEHOLDER.split(known)
        pattern = re.escape(pieces[0]) + "".join(
            f"(?P<{name}>.+?){re.escape(after)}" for name, after in zip(pieces[1::3], pieces[3::3], strict=True)
        )
        if text.startswith(pieces[0]) and (found := re.fullmatch(pattern, text)):
            values = {name: recognised(part) if name == "cause" else part for name, part in found.groupdict().items()}
            return known.with_values(**values)
    return text


def system_cause(error: Exception) -> str:
    """Why a file could not be used, without the number and the path that `str` adds."""
    return recognised(getattr(error, "strerror", None) or str(error))
