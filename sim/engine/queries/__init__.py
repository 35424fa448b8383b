"""What can be asked of a game: stats, sight, gems, targets, what a side observes. Nothing here changes one."""
