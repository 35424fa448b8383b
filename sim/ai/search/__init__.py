"""Rollouts and planning. They call policies by address, so any policy can use them."""
