"""What several test folders share: a table to play at, a duel with simple players, and hostile names."""
