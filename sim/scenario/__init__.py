"""From TOML to a checked model to the engine's records, with the names to read results by."""
