"""What is worked out once for a scenario: goals, routes, odds, ability profiles."""
