"""The errors that a user can cause, and so can mend."""


class InputError(ValueError):
    """Bad input. The message names the place and the cause; the command line prints it and exits with 2."""
