"""Writing and understanding a scenario."""
