"""The records of a game and their codes."""
