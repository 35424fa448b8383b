"""What is legal in a scenario but surely not meant."""
