"""Argument parsing and progress. A command is one call to the api."""
