"""Exact dice tables."""
