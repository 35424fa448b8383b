"""What an editor needs of a scenario that is still being written. None of it is public."""
