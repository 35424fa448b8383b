"""The questions asked of a scenario, and their statistics."""
