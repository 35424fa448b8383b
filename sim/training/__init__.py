"""Training players on one scenario: self-play, best responses, the players' file and its cache."""
