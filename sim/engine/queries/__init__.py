"""What can be asked of a game: stats, sight, gems, targets."""
