"""From a checked model to the engine's `Scenario`. Each module fills one part; `run` gives the order."""
