"""The words and tables of each kind of result."""
