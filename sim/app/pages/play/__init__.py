"""The Play tab: the list of games, and a game on the table."""
