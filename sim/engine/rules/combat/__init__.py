"""Attacks, dice, defence and death."""
