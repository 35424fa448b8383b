"""What policies are built from: goals, routes, threats, the playout loop and look-ahead."""
