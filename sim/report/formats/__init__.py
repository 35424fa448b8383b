"""A document, and each format that it can be written in."""
