"""What the benchmarks and the tests share: small scenarios, generated ones, and the invariants of a game."""
