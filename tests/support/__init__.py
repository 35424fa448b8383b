"""What several test folders and the soak share: a table to play at, invariants, and generated scenarios."""
