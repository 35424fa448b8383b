"""From a file to plain tables, with each mistake in its place."""
