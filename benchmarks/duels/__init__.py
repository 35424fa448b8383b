"""Duels small enough to solve exactly, to measure what a policy loses against perfect play. See README.md."""
