"""Conditions, selectors and effects, compiled to the engine's expressions and steps."""
