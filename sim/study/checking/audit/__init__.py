"""What loads, and yet could never do what it says. Its bounds are generous, so its warnings are sure."""
