"""Fitting the networks of `seasoned` by self-play. See README.md."""
