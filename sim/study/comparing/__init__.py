"""Comparing variants and loadouts, and pricing items."""
