"""How well the trained players play."""
