"""Pots of dice and their exact odds."""
