"""How far the studies with trained players can be trusted, and how long they take."""
