"""Games that a person plays: what `sim.play` and the app's Play tab stand on."""
