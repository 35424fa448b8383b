"""Trained players: the features of positions and actions, and the learned policy and value."""
