"""What changes a game, in the rulebook's chapters."""
