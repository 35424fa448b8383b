"""The records and the jitted rules. Knows no file, no name and no policy."""
