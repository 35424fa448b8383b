"""Loading policies, and playing batches of games on threads or a cluster."""
