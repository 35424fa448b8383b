"""How each side wins, counted from a sample of games. `telling.tell` gathers it."""
