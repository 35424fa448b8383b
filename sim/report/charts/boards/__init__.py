"""Boards as pictures. `picture` has the three kinds: a board, a set-up and a heat map."""
