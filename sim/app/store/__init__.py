"""The user's folder: scenarios, and what the app remembers of them."""
