"""Loading policies, playing batches of games, and statistics."""
