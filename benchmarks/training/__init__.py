"""Fitting the instincts of `seasoned` by self-play. See README.md."""
