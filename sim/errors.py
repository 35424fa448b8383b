"""The errors that a user can cause, and so can mend."""

from typing import Any


class InputError(ValueError):
    """Bad input. The message names the place and the cause; the command line prints it and exits with 2."""

    @property
    def message(self) -> str:
        """In every language, where `str` gives only the reader's. Pass this on, not that."""
        message: str = self.args[0]
        return message


class Unsaved(InputError):
    """A study's files could not be written, or its cluster was lost. `result` holds what it found."""

    def __init__(self, message: str, result: Any) -> None:
        super().__init__(message)
        self.result = result


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `result` holds what was finished, labelled as partial."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result
