"""Scenarios, cards and rules in plain words, for `show` and `list`."""
