"""Tables, charts and pages. Plays nothing."""
