"""A game that a person plays, in words and as plain data: the table, the question, and the moves on offer."""
